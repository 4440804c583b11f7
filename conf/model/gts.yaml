# @package _global_
model:
  _target_: mwpsolver.models.generators.Gts
  size: 256
  layers: 1 # of the encoder
  dropout: 0.2
  beam: 5
  optimization:
    learning_rate: 2e-3
    batch_size: 32 # problems
    algorithm: adam # AdamW; or muon, or sgd
    schedule: linear # or constant, or plateau
    weight_decay: 0.05
    warmup: 0.0 # the share of all steps over which the rate rises
trainer:
  max_epochs: 25
  check_val_every_n_epoch: 5
keep: last
benchmark_command: model=gts embeddings=transformer data=mawps_single data.fold=all

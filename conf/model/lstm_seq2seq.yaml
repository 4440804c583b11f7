# @package _global_
model:
  _target_: mwpsolver.models.generators.LstmSeq2Seq
  size: 256
  dropout: 0.3
  beam: 5
  point_at_numbers: true
  optimization:
    learning_rate: 4e-3
    batch_size: 32 # problems
    algorithm: adam # AdamW; or muon, or sgd
    schedule: linear # or constant, or plateau
    weight_decay: 0.05
    warmup: 0.0 # the share of all steps over which the rate rises
trainer:
  max_epochs: 30
  check_val_every_n_epoch: 2
keep: best
benchmark_command: experiment=lstm_seq2seq

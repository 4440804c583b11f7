# @package _global_
model:
  _target_: mwpsolver.models.classifiers.AttentionClassifier
  size: 256 # both directions together
  dropout: 0.3
  hops: 4
  attention_size: 64
  penalty: 0.01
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
search_grids: classifiers
benchmark_command: model=attention_classifier data=draw_annotated

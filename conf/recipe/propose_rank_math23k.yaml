# @package _global_
model:
  search: false
  neighbours: 5
  assignments: 2
  layers: 2
  dropout: 0.25
  optimization:
    learning_rate: 0.003
    batch_size: 64
embeddings:
  size: 128
trainer:
  max_epochs: 20
  check_val_every_n_epoch: 2

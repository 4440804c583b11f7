# @package _global_
# A small model, so that a first run takes minutes.
model:
  search: false
  neighbours: 0
  training_beam: 2
  near_misses: 4
  size: 128
  encoder_size: 64
  dropout: 0.1
  optimization:
    learning_rate: 0.005
    batch_size: 32
trainer:
  max_epochs: 4
  check_val_every_n_epoch: 4

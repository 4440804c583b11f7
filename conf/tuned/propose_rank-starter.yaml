# @package _global_
# Small, so that a first run takes about a minute.
model:
  size: 128
  encoder_size: 64
  optimization:
    learning_rate: 4e-3
sizing:
  epochs: 20
  dropout: 0.2

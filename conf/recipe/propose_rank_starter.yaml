# @package _global_
# A small model, so that a first run takes minutes.
model:
  size: 128
  encoder_size: 64
  dropout: 0.2
  optimization:
    learning_rate: 0.004
trainer:
  max_epochs: 20

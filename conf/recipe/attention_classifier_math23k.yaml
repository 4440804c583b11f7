# @package _global_
model:
  dropout: 0.2
  optimization:
    batch_size: 64
trainer:
  max_epochs: 14

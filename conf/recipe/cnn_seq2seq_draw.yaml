# @package _global_
model:
  optimization:
    batch_size: 16
trainer:
  max_epochs: 50

# @package _global_
model:
  optimization:
    batch_size: 64
trainer:
  max_epochs: 18

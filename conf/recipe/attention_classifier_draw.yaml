# @package _global_
model:
  hops: 8
  penalty: 0.1
  optimization:
    batch_size: 16
trainer:
  max_epochs: 50

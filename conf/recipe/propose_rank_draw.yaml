# @package _global_
model:
  search: false
trainer:
  max_epochs: 40

# @package _global_
model:
  size: 192
trainer:
  max_epochs: 4
  check_val_every_n_epoch: 2

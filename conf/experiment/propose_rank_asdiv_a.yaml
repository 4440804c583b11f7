# @package _global_
defaults:
  - propose_rank_arithmetic
  - override /data: asdiv_a

data:
  fold: all
trainer:
  max_epochs: 10
  check_val_every_n_epoch: 5

# @package _global_
defaults:
  - propose_rank_arithmetic
  - override /data: singleeq

data:
  fold: all
model: # a decoder cannot learn every shape of equation from 366 problems
  search: true
  neighbours: 8
  training_beam: 2
  near_misses: 0
  scorer_share: 0.5
  augment: 0.5
  dropout: 0.3
trainer:
  max_epochs: 18
  check_val_every_n_epoch: 9

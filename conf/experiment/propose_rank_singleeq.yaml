# @package _global_
defaults:
  - propose_rank
  - override /data: singleeq

data:
  fold: all

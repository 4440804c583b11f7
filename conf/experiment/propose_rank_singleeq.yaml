# @package _global_
defaults:
  - propose_rank_arithmetic
  - override /data: singleeq

data:
  fold: all

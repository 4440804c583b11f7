# @package _global_
defaults:
  - propose_rank
  - override /data: draw

data:
  fold: all

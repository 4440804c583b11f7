# @package _global_
defaults:
  - propose_rank
  - override /data: mawps_single

data:
  fold: all

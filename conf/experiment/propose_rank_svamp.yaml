# @package _global_
defaults:
  - propose_rank
  - override /data: mawps_to_svamp

data:
  fold: all

# @package _global_
defaults:
  - propose_rank_draw

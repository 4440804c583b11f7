# @package _global_
defaults:
  - gts_draw

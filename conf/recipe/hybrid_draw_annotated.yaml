# @package _global_
defaults:
  - hybrid_draw

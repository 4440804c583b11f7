# @package _global_
defaults:
  - deductive_draw

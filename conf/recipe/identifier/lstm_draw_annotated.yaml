# @package _global_
defaults:
  - lstm_draw

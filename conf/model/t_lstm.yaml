# @package _global_
defaults:
  - nt_lstm

model:
  encoder: child_sum

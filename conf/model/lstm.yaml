# @package _global_
defaults:
  - nt_lstm

model:
  encoder: sequence
  text_size: 282
  dropout: 0.37
  optimization:
    learning_rate: 3.2e-4
    batch_size: 61

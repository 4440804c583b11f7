# @package _global_
defaults:
  - nt_lstm_singleeq

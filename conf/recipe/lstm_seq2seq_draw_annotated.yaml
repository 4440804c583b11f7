# @package _global_
defaults:
  - lstm_seq2seq_draw

# @package _global_
defaults:
  - cnn_seq2seq_draw

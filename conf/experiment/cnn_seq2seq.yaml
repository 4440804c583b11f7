# @package _global_
# The recipe of Robaidek et al. for their CNN generator.
defaults:
  - lstm_seq2seq
  - override /model: cnn_seq2seq

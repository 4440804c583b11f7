# @package _global_
# The recipe of Robaidek et al. for their CNN generator.
defaults:
  - lstm_seq2seq
  - override /model: cnn_seq2seq

trainer:
  gradient_clip_val: 0.25 # the paper names none; at the LSTM's 5, a rate of 1 learns nothing here

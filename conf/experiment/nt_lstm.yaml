# @package _global_
# The NT-LSTM of Zaporojets et al. on SingleEQ's five folds, with GloVe and the ILP's candidates.
defaults:
  - override /data: singleeq
  - override /embeddings: glove

data:
  fold: all

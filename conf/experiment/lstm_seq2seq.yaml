# @package _global_
# The recipe of Robaidek et al. for their LSTM generator.
defaults:
  - override /model: lstm_seq2seq
  - override /data: math23k
  - override /identifier: lstm

canonical: false
embeddings:
  size: 500
  word_dropout: 0.0
model:
  size: 500
  dropout: 0.3
  point_at_numbers: false
  optimization:
    algorithm: sgd
    learning_rate: 1.0
    schedule: plateau
    weight_decay: 0.0
trainer:
  gradient_clip_val: 5.0
  check_val_every_n_epoch: 1

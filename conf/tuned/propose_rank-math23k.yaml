# @package _global_
model:
  search: false # a hundred more candidates for each of 21,000 problems would double the time
  neighbours: 5
  assignments: 2
  layers: 2
  optimization:
    learning_rate: 3e-3
    batch_size: 64
sizing:
  epochs: 20
  validate_every: 2
  dropout: 0.25
  word_size: 128

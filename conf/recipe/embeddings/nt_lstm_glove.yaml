# @package _global_
embeddings:
  whiten: true
  word_dropout: 0.1
  mask_numbers: false
  random_unknowns: true

# @package _global_
# The recommended way to train for English: propose_rank over frozen RoBERTa. Add any data=.
defaults:
  - override /model: propose_rank
  - override /embeddings: transformer

model:
  suggests:
    word_size: 256
    mixed_layers: [4, 5, 6, 7, 8, 9]

# @package _global_
# The recommended solver for English: propose_rank over frozen RoBERTa. Add any data=.
defaults:
  - override /model: propose_rank
  - override /candidates: search
  - override /embeddings: transformer

sizing:
  word_size: 256
  mixed_layers: [4, 5, 6, 7, 8, 9]

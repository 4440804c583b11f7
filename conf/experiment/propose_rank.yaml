# @package _global_
# The recommended way to train for English: propose_rank over frozen RoBERTa. Add any data=.
defaults:
  - override /model: propose_rank
  - override /embeddings: transformer
  - override /recipe/embeddings: wide_${embeddings}

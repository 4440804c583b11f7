# @package _global_
# For experiment=propose_rank.
embeddings:
  size: 256
  layers: [4, 5, 6, 7, 8, 9]

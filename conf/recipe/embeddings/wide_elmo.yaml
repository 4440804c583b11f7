# @package _global_
# For experiment=propose_rank.
embeddings:
  size: 256

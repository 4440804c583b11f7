# @package _global_
# For experiment=nt_lstm: the vectors as they are published, and not whitened.
embeddings:
  mask_numbers: false
  random_unknowns: true

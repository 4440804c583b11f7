# @package _global_
defaults:
  - propose_rank
  - override /data: draw

data:
  fold: all
embeddings:
  average: true
model:
  decoders: [sequence, gts]
  beam: 25
  training_beam: 1
  near_misses: 4
trainer:
  max_epochs: 30
  check_val_every_n_epoch: 15

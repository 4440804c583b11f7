# @package _global_
# For English problems with one unknown, labelled with equations. Add any data=.
defaults:
  - propose_rank

embeddings:
  average: true
model:
  search: false
  neighbours: 0
  decoders: [deductive]
  training_beam: 5
  near_misses: 6
  scorer_share: 0.25
  augment: 1.0
  dropout: 0.2
  optimization:
    learning_rate: 2.0e-3
    warmup: 0.03
trainer:
  max_epochs: 12
  gradient_clip_val: 2.0
  check_val_every_n_epoch: 4

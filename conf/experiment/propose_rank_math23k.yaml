# @package _global_
defaults:
  - propose_rank
  - override /data: math23k

embeddings:
  name: google-bert/bert-base-chinese
  average: true
model:
  decoders: [sequence, deductive]
  training_beam: 2
  near_misses: 4
  scorer_share: 0.25
  layers: 1
  dropout: 0.15
  rarest_constant: 5
  optimization:
    learning_rate: 2.5e-3
    warmup: 0.02
trainer:
  max_epochs: 14
  gradient_clip_val: 2.0
  check_val_every_n_epoch: 7

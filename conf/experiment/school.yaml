# @package _global_
# The solver that ships with the package. docs/school.md is its model card.
defaults:
  - override /model: propose_rank
  - override /embeddings: transformer
  - override /data: mix

data:
  train: [written, generated, gsm8k, mawps]
  weights: [1.5, 0.7, 0.8, 0.6]
  options:
    generated:
      count: 10000
  valid: [written, gsm8k]
  valid_fraction: 0.05
  test: [svamp, asdiv, asdiv_a, gsm8k]
embeddings:
  layers: [4, 5, 6, 7, 8, 9]
  average: true
  size: 256
model:
  search: false
  neighbours: 0 # they would put third-party text into the checkpoint
  abstain: true
  rarest_constant: 8
  dropout: 0.15
  optimization:
    learning_rate: 2.5e-3
    batch_size: 32
    warmup: 0.02
trainer:
  max_epochs: 14
  check_val_every_n_epoch: 2
  gradient_clip_val: 2.0

# @package _global_
# The solver that ships with the package. docs/school.md is its model card.
defaults:
  - override /model: propose_rank
  - override /embeddings: transformer
  - override /data: mix

data:
  train: [written, stories, generated, gsm8k, mawps]
  weights: [1.0, 0.6, 0.4, 1.0, 1.0]
  options:
    stories:
      count: 26000
    generated:
      count: 10000
  valid: [written, written_hard, gsm8k]
  valid_fraction: 0.05
  test: [svamp, asdiv, asdiv_a, gsm8k]
embeddings:
  layers: [4, 5, 6, 7, 8, 9]
  average: true
  size: 256
model:
  search: false
  neighbours: 0 # they would put third-party text into the checkpoint
  decoders: [tracking, sequence]
  link_rounds: 2
  beam: 6
  scorer_batches: 0.25
  scorer_share: 0.3
  abstain: true
  doubts: true
  rarest_constant: 8
  rarest_template: 5
  dropout: 0.15
  optimization:
    algorithm: muon
    learning_rate: 3.0e-3
    batch_size: 64
    weight_decay: 0.1
    warmup: 0.02
trainer:
  max_epochs: 12
  check_val_every_n_epoch: 2
  gradient_clip_val: 2.0

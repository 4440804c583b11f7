# The resolved config of an mwpsolver run. Data checksum: d4cc5ce085be2342fae2325ab00d77ffcef81d96ace5cc3451397b580cc4f84b
seed: 0
output_dir: format2/propose_rank
resume: false
overwrite: true
init_from: null
imports: []
keep: last
test: true
canonical: true
threads: null
progress: false
save_every: 20
callbacks: {}
data:
  kind: file
  fold: 0
  valid_fraction: 0.1
  split_seed: 0
  deduplicate: false
  reshuffle: 'no'
  path: problems.jsonl
  folds: 1
  test_fraction: 0.2
  test_seed: 0
  skip_bad_rows: false
  encoding: null
  decimal: null
  sheet: null
  columns: null
model:
  kind: propose_rank
  search: true
  neighbours: 8
  assignments: 3
  beam: 10
  size: 8
  layers: 1
  encoder_size: 8
  dropout: 0.3
  attend_to_question: true
  value_features: true
  abstain: true
  rarest_constant: 1
  kernels: auto
  optimization:
    learning_rate: 0.002
    batch_size: 16
    algorithm: adam
    schedule: linear
    weight_decay: 0.05
    warmup: 0.0
embeddings:
  kind: learned
  size: 8
  min_count: 2
  word_dropout: 0.1
candidates:
  kind: search
  limit: 100
  asymmetric: false
  chain_products: true
  functions: false
  facts: []
identifier: {}
trainer:
  accelerator: auto
  devices: 1
  precision: 32-true
  max_epochs: 3
  check_val_every_n_epoch: 5
  gradient_clip_val: null
logger: {}
names:
  model: propose_rank
  data: file
  embeddings: learned
  candidates: search
  identifier: none

# The resolved config of an mwpsolver run. Data checksum: d4cc5ce085be2342fae2325ab00d77ffcef81d96ace5cc3451397b580cc4f84b
seed: 0
output_dir: format2/lstm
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
  kind: ranker
  encoder: sequence
  text_size: 8
  encoder_size: 8
  dropout: 0.4
  input_dropout: 0.2
  forget_bias: 2.0
  marks: false
  attend_to_question: true
  constants: words
  context: false
  loss: pointwise
  candidates_per_problem: 24
  group_size: null
  train_on_gold: true
  train_on_search: true
  kernels: auto
  optimization:
    learning_rate: 0.003
    batch_size: 120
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
  chain_products: false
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
  model: lstm
  data: file
  embeddings: learned
  candidates: search
  identifier: none

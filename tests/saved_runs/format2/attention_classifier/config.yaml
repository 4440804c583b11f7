# The resolved config of an mwpsolver run. Data checksum: d4cc5ce085be2342fae2325ab00d77ffcef81d96ace5cc3451397b580cc4f84b
seed: 0
output_dir: format2/attention_classifier
resume: false
overwrite: true
init_from: null
imports: []
keep: best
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
  kind: attention_classifier
  optimization:
    learning_rate: 0.004
    batch_size: 32
    algorithm: adam
    schedule: linear
    weight_decay: 0.05
    warmup: 0.0
  size: 8
  dropout: 0.3
  hops: 4
  attention_size: 4
  penalty: 0.01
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
  check_val_every_n_epoch: 2
  gradient_clip_val: null
logger: {}
names:
  model: attention_classifier
  data: file
  embeddings: learned
  candidates: search
  identifier: none

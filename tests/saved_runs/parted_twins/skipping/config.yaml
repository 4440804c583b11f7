# The resolved config of an mwpsolver run. Data checksum: 9bd06278305ea883c66e9ec578e088cab3fdafcd84579668391efd285457864f
seed: 0
output_dir: skipping
resume: false
overwrite: false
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
  valid_fraction: 0.2
  split_seed: 0
  deduplicate: false
  reshuffle: 'no'
  path: commas.csv
  folds: 1
  test_fraction: 0.2
  test_seed: 0
  skip_bad_rows: true
  encoding: null
  decimal: null
  sheet: null
  columns: null
model:
  kind: cosine
  same_count: false
  neighbours: 1
embeddings:
  kind: learned
  size: 112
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
  max_epochs: 30
  check_val_every_n_epoch: 2
  gradient_clip_val: null
logger: {}
names:
  model: cosine_plain
  data: file
  embeddings: learned
  candidates: search
  identifier: none

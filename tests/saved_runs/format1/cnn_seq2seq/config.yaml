# The resolved config of an mwpsolver run. Data checksum: d4cc5ce085be2342fae2325ab00d77ffcef81d96ace5cc3451397b580cc4f84b
seed: 0
output_dir: format1/cnn_seq2seq
resume: false
overwrite: false
init_from: null
keep: best
test: true
canonical: true
threads: 1
progress: false
save_every: 20
data:
  fold: 0
  valid_fraction: 0.1
  split_seed: 0
  deduplicate: false
  reshuffle: 'no'
  _target_: mwpsolver.corpora.files.corpus.FileCorpus
  path: problems.jsonl
  test_fraction: 0.2
  test_seed: 0
  skip_bad_rows: false
  encoding: null
  decimal: null
  sheet: null
sizing:
  epochs: 30
  validate_every: 2
  batch_size: 32
  dropout: 0.3
  word_size: 112
  mixed_layers:
  - 3
  - 6
  - 9
  whiten: false
  chain_products: false
names:
  model: cnn_seq2seq
  data: file
  embeddings: learned
  candidates: search
  identifier: none
candidates:
  _target_: mwpsolver.candidates.search.Search
  limit: 100
  asymmetric: false
  chain_products: false
  facts: []
embeddings:
  _target_: mwpsolver.nn.embeddings.words.LearnedEmbeddings
  size: 8
  min_count: 2
  word_dropout: 0.1
identifier: {}
trainer:
  accelerator: auto
  devices: 1
  precision: 32-true
  max_epochs: 3
  check_val_every_n_epoch: 2
  gradient_clip_val: null
logger: {}
model:
  optimization:
    _target_: mwpsolver.models.learner.Optimization
    learning_rate: 0.004
    batch_size: 32
    algorithm: adam
    schedule: linear
    weight_decay: 0.05
  _target_: mwpsolver.models.generators.CnnSeq2Seq
  size: 8
  dropout: 0.3
  beam: 5
  point_at_numbers: true
  layers: 3
  width: 3
  layer_dropout: 0.1

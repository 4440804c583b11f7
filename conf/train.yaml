defaults:
  - _self_
  - candidates: search
  - embeddings: learned
  - identifier: none
  - trainer: default
  - logger: csv
  - data: starter
  - model: nt_lstm
  - optional tuned: ${model}-${data} # where a model has its own defaults for a data set
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

seed: 0
output_dir: null # a new folder under runs/; for a sweep, the folder of all its jobs
resume: false
overwrite: false
init_from: null # a run on the same training part whose weights to start from
keep: best # the weights of the best validation accuracy, or the last
test: true # false while tuning: the test part is then never scored
canonical: true # templates with one meaning, such as a+b and b+a, are one class
threads: null
progress: true
save_every: 20 # seconds between the saves that a stopped run resumes from

data:
  fold: 0 # or all
  valid_fraction: 0.1
  split_seed: 0
  deduplicate: false
  reshuffle: "no"

# Internal: defaults that a data set or a model sets for another group.
sizing:
  epochs: 30
  validate_every: 2
  batch_size: 32
  dropout: 0.3
  word_size: 112
  mixed_layers: [3, 6, 9]
  whiten: false
  chain_products: false

names:
  model: ${hydra:runtime.choices.model}
  data: ${hydra:runtime.choices.data}
  embeddings: ${hydra:runtime.choices.embeddings}
  candidates: ${hydra:runtime.choices.candidates}
  identifier: ${hydra:runtime.choices.identifier}

# Runs manage their own folders and messages, so Hydra writes and logs next to nothing.
hydra:
  output_subdir: null
  run:
    dir: .
  sweep:
    dir: ${folder_or:${output_dir},runs/sweep}
    subdir: .

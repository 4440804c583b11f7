# Later entries override earlier ones, and the command line overrides them all.
defaults:
  - _self_
  - data: practice
  - embeddings: learned
  - identifier: none
  - model: nt_lstm
  - optional recipe: ${model}_${data} # the model's exceptions for this data set
  - optional recipe/embeddings: ${model}_${embeddings}
  - optional recipe/identifier: ${identifier}_${data}
  - optional recipe/experiment: null # for an experiment whose values depend on the model or data
  - candidates: auto
  - trainer: default
  - callbacks: [] # any of conf/callbacks, as in callbacks=[early_stopping,rate_monitor]
  - logger: csv
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

seed: 0
output_dir: null # a new folder under runs/; for a sweep, the folder of all its jobs
resume: false
overwrite: false
init_from: null # a run, on any data, to start from
imports: [] # modules or .py files with models and data sets of your own
keep: best # the weights of the best validation accuracy, or the last
test: true # false while tuning: the test part is then never scored
canonical: true # templates with one meaning, such as a+b and b+a, are one class
threads: null
progress: true
save_every: 20 # seconds between the saves that a stopped run resumes from
search_grids: null # the file of conf/search that mwpsolver.search takes by default
benchmark_command: null # the overrides that a run on bundled data points to
callbacks: {}

data:
  fold: 0 # or all
  valid_fraction: null # a tenth where something uses a validation part, and otherwise 0
  split_seed: 0
  deduplicate: false
  reshuffle: "no"

candidates:
  _target_: mwpsolver.candidates.search.Search
  limit: 100
  asymmetric: false # add every reordering of - and /, as in the paper's ILP + Asym
  chain_products: false # allow a * or / directly in another
  functions: false # also propose ceil, floor, mod, gcd, lcm and sqrt
  facts: null # a file of further constants, with rows such as "14: fortnight & day"

trainer: # for a model of your own; each of ours sets these in its file
  max_epochs: 30
  check_val_every_n_epoch: 2

# Runs manage their own folders and messages, so Hydra writes and logs next to nothing.
hydra:
  output_subdir: null
  run:
    dir: .
  sweep:
    dir: ${folder_or:${output_dir},runs/sweep}
    subdir: .

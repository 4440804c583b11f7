defaults:
  - _self_
  - data: practice
  - model: nt_lstm
  - embeddings: learned
  - candidates: auto
  - identifier: none
  - trainer: default
  - callbacks: [] # any of conf/callbacks, as in callbacks=[early_stopping,rate_monitor]
  - logger: csv
  - experiment: null
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

# A model's `suggests` holds its defaults for the other groups, which read them with oc.select.
# ${per_data:A,{draw:B}} is B on that data set, and A on any other.

seed: 0
output_dir: null # a new folder under runs/; for a sweep, the folder of all its jobs
resume: false
overwrite: false
init_from: null # a run, on any data, to start from
imports: [] # modules or .py files with models and data sets of your own
keep: ${oc.select:model.suggests.keep,best} # the weights of the best validation accuracy, or the last
test: true # false while tuning: the test part is then never scored
canonical: true # templates with one meaning, such as a+b and b+a, are one class
threads: null
progress: true
save_every: 20 # seconds between the saves that a stopped run resumes from
callbacks: {}

data:
  fold: 0 # or all
  valid_fraction: null # a tenth where something uses a validation part, and otherwise 0
  split_seed: 0
  deduplicate: false
  reshuffle: "no"

# Runs manage their own folders and messages, so Hydra writes and logs next to nothing.
hydra:
  output_subdir: null
  run:
    dir: .
  sweep:
    dir: ${folder_or:${output_dir},runs/sweep}
    subdir: .

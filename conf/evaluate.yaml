defaults:
  - _self_
  - candidates: null # the run's own
  - data: null # the run's own
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

run: ??? # a run folder or a checkpoint file; [A,B] for an ensemble
output_dir: null # a new folder under runs/
overwrite: false
calibrate: false # fit the scores to the validation part, and save the result for `solve`
device: cpu # or cuda, cuda:1, mps
threads: null
imports: [] # modules or .py files with models and data sets of your own

data:
  fold: all

candidates: # what the command line sets here replaces the run's own
  limit: null
  asymmetric: null
  chain_products: null
  functions: null
  facts: null

hydra:
  output_subdir: null
  run:
    dir: .

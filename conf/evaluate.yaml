defaults:
  - _self_
  - candidates: search # only what is given on the command line replaces the run's own
  - data: null # the run's own
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none

run: ??? # a run folder or a checkpoint file; [A,B] for an ensemble
output_dir: null # a new folder under runs/
overwrite: false
calibrate: false # fit the scores to the validation part, and save the result for `solve`
threads: null
imports: [] # modules or .py files with models and data sets of your own

data:
  fold: all

hydra:
  output_subdir: null
  run:
    dir: .

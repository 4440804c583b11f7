defaults:
  - search: custom # unless the model or the experiment suggests its grids
  - _self_

output_dir: null # runs/search-MODEL-DATA, with -EXPERIMENT if there is one
dry_run: false

defaults:
  - search: custom # unless the model, its recipe or the experiment sets search_grids
  - _self_

output_dir: null # runs/search-MODEL-DATA, with -EXPERIMENT if there is one
dry_run: false

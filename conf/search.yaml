defaults:
  - search: rankers
  - _self_

output_dir: null # runs/search-MODEL-DATA
dry_run: false

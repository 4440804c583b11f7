defaults:
  - propose_rank-mawps_single

defaults:
  - propose_rank-draw

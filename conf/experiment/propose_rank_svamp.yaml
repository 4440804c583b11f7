# @package _global_
# Trained on MAWPS alone. The standard protocol is propose_rank_mawps_asdiv_to_svamp.
defaults:
  - propose_rank
  - override /data: mawps_to_svamp

data:
  fold: all

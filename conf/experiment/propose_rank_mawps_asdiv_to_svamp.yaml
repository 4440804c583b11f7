# @package _global_
defaults:
  - propose_rank_arithmetic
  - override /data: mawps_asdiv_to_svamp

data:
  fold: all
model:
  augment: 1.4
  optimization:
    learning_rate: 2.5e-3
    batch_size: 32
trainer:
  max_epochs: 10
  check_val_every_n_epoch: 5

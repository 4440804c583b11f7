# @package _global_
# Fewer epochs, because a sequence costs more than a tree.
defaults:
  - nt_lstm_practice
  - _self_

trainer:
  max_epochs: 4
  check_val_every_n_epoch: 2

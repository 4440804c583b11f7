# @package _global_
# `practice` is large enough to need less dropout, larger batches and far fewer epochs.
model:
  dropout: 0.1
  input_dropout: 0.1
  word2vec: true
  roles: true
  candidates_per_problem: 100
  optimization:
    batch_size: 1100
trainer:
  max_epochs: 6
  check_val_every_n_epoch: 3
search_grids: our_rankers_practice

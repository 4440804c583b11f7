# @package _global_
data:
  _target_: mwpsolver.corpora.math23k.Math23K
  split: standard # folds: the five of Robaidek et al.

sizing:
  epochs: 14
  batch_size: 64
  dropout: 0.2

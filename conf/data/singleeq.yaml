# @package _global_
defaults:
  - override /candidates: ilp

data:
  _target_: mwpsolver.corpora.singleeq.SingleEq

# @package _global_
data:
  _target_: mwpsolver.corpora.mawps.Mawps

sizing:
  epochs: 20

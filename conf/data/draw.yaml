# @package _global_
data:
  _target_: mwpsolver.corpora.draw.Draw
  numbers: extracted # annotated: the gold alignment of numbers to slots, at test time too

sizing:
  epochs: 50
  batch_size: 16

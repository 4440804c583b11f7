# @package _global_
# The same as data=draw data.numbers=annotated, under one name for sweeps.
defaults:
  - draw

data:
  numbers: annotated

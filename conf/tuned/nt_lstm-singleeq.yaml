# @package _global_
sizing:
  epochs: 75 # as in the paper
  validate_every: 5

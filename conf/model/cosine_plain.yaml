# @package _global_
# The paper's form: the one nearest neighbour.
defaults:
  - cosine
  - _self_

model:
  same_count: false
  neighbours: 1

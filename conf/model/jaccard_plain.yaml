# @package _global_
# The paper's form: plain word sets, and the one nearest neighbour.
defaults:
  - jaccard
  - _self_

model:
  bigrams: false
  same_count: false
  neighbours: 1

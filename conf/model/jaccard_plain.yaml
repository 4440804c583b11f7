# The paper's form: plain word sets, and the one nearest neighbour.
defaults:
  - jaccard

bigrams: false
same_count: false
neighbours: 1

# The paper's form: the one nearest neighbour.
defaults:
  - cosine

same_count: false
neighbours: 1

# @package _global_
# The same tables at a fifth of the cost: three seeds, larger groups, and 20 epochs at a falling rate.
defaults:
  - rankers

output_dir: runs/tables/rankers_fast
trainer:
  max_epochs: 20
model:
  group_size: 8
  optimization:
    learning_rate: 1.5e-3
    schedule: linear
hydra:
  sweeper:
    params:
      seed: 0,1,2

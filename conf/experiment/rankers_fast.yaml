# @package _global_
# The same tables at a sixth of the cost: three seeds, and 20 epochs at a higher learning rate.
defaults:
  - rankers

output_dir: runs/tables/rankers_fast
sizing:
  epochs: 20
model:
  optimization:
    learning_rate: 1.5e-3
hydra:
  sweeper:
    params:
      seed: 0,1,2

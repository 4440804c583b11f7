# @package _global_
# Tables 1 to 5 of Zaporojets et al.: 150 models.
defaults:
  - nt_lstm

output_dir: runs/tables/rankers
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      seed: 0,1,2,3,4
      model: lstm,t_lstm,nt_lstm
      candidates.asymmetric: false,true

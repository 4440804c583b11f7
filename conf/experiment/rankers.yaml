# @package _global_
# Tables 1 to 5 of Zaporojets et al.: 150 models, with the values of Table A.9.
defaults:
  - override /data: singleeq
  - override /embeddings: glove

output_dir: runs/tables/rankers
data:
  fold: all
  valid_fraction: 0 # nothing is chosen during training
hydra:
  mode: MULTIRUN
  sweeper:
    params:
      seed: 0,1,2,3,4
      model: lstm,t_lstm,nt_lstm
      candidates.asymmetric: false,true

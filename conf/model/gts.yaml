defaults:
  - /parts/optimization@optimization
  - _self_

_target_: mwpsolver.models.generators.Gts
size: ${per_data:256,{practice:192}}
layers: 1 # of the encoder
dropout: 0.2
beam: 5
optimization:
  learning_rate: 2e-3

suggests:
  epochs: ${per_data:25,{draw:50,mawps:20,mawps_single:20,math23k:18,practice:4}}
  validate_every: ${per_data:5,{practice:2}}
  keep: last
  experiment: model=gts embeddings=transformer data=mawps_single data.fold=all

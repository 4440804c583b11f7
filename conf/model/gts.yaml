defaults:
  - /parts/optimization@optimization
  - _self_

_target_: mwpsolver.models.generators.Gts
size: 256
layers: 1 # of the encoder
dropout: 0.2
beam: 5
optimization:
  learning_rate: 2e-3

suggests:
  epochs: ${per_data:25,{draw:50,mawps:20,mawps_single:20,math23k:18}}
  validate_every: 5
  keep: last

defaults:
  - /parts/optimization@optimization
  - _self_

_target_: mwpsolver.models.generators.CnnSeq2Seq
size: 128
dropout: ${sizing.dropout}
beam: 5
point_at_numbers: true
layers: 3
width: 3
layer_dropout: 0.1

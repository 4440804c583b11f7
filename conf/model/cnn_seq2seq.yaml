defaults:
  - /parts/optimization@optimization
  - _self_

_target_: mwpsolver.models.generators.CnnSeq2Seq
size: 128
dropout: ${per_data:0.3,{math23k:0.2}}
beam: 5
point_at_numbers: true
layers: 3
width: 3
layer_dropout: 0.1

suggests:
  epochs: ${per_data:30,{draw:50,mawps:50,math23k:10,practice:5}}
  experiment: experiment=cnn_seq2seq

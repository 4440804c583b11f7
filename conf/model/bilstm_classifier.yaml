defaults:
  - /parts/optimization@optimization

_target_: mwpsolver.models.classifiers.BiLstmClassifier
size: 256 # both directions together
dropout: ${per_data:0.3,{math23k:0.2}}
pooling: max # last: the final states, as in the paper

suggests:
  epochs: ${per_data:30,{draw:50,mawps:20,math23k:14,practice:8}}
  search: classifiers
  experiment: model=bilstm_classifier data=draw_annotated

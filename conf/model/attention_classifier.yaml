defaults:
  - /parts/optimization@optimization

_target_: mwpsolver.models.classifiers.AttentionClassifier
size: 256 # both directions together
dropout: ${per_data:0.3,{math23k:0.2}}
hops: ${per_data:4,{draw:8}}
attention_size: 64
penalty: ${per_data:0.01,{draw:0.1}}

suggests:
  epochs: ${per_data:30,{draw:50,mawps:20,math23k:14,practice:8}}
  search: classifiers
  experiment: model=attention_classifier data=draw_annotated

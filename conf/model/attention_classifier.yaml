defaults:
  - /parts/optimization@optimization

_target_: mwpsolver.models.classifiers.AttentionClassifier
size: 256 # both directions together
dropout: ${sizing.dropout}
hops: 4
attention_size: 64
penalty: 0.01

defaults:
  - /parts/optimization@optimization

_target_: mwpsolver.models.classifiers.BiLstmClassifier
size: 256 # both directions together
dropout: ${sizing.dropout}
pooling: max # last: the final states, as in the paper

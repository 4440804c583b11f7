defaults:
  - jaccard@retriever
  - lstm_seq2seq@generator
  - _self_

_target_: mwpsolver.models.hybrid.Hybrid
threshold: null # chosen on validation

suggests:
  epochs: ${..generator.suggests.epochs}
  validate_every: ${..generator.suggests.validate_every}
  experiment: model=hybrid data=math23k

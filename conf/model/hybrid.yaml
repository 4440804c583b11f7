defaults:
  - jaccard@retriever
  - lstm_seq2seq@generator
  - _self_

_target_: mwpsolver.models.hybrid.Hybrid
threshold: null # chosen on validation

suggests: ${.generator.suggests}

# @package _global_
model:
  _target_: mwpsolver.models.propose_rank.model.ProposeRank
  # The proposers. Each can be switched off, by false or 0.
  search: true # those of the config group `candidates`
  neighbours: 8 # the templates of this many similar training problems
  assignments: 3 # ways of filling the slots of each
  beam: 10 # the generator's best
  size: 256 # of the reader and the generator
  layers: 1
  encoder_size: 128 # of the Tree-LSTM
  dropout: ${sizing.dropout}
  attend_to_question: true
  value_features: true
  kernels: auto # triton or torch
  optimization:
    _target_: mwpsolver.models.learner.Optimization
    learning_rate: 2e-3
    batch_size: 16 # problems
    algorithm: adam
    schedule: linear
    weight_decay: 0.05

keep: last

sizing:
  whiten: true
  chain_products: true
  validate_every: 5

# @package _global_
model:
  _target_: mwpsolver.models.propose_rank.ProposeRank
  # The proposers. Each can be switched off, by false or 0.
  search: true # its equations have one unknown, and it doubles the time
  neighbours: 8 # the templates of this many similar training problems
  assignments: 3 # ways of filling the slots of each
  decoders: [sequence] # any of sequence, gts, deductive and tracking
  beam: 10 # each decoder's best
  # Wrong candidates for the scorer to learn from.
  training_beam: 4 # each decoder's best at that step of training
  near_misses: 0 # the gold equation with one change
  scorer_batches: 1.0 # the share of batches that train the scorer too; the others take half the time
  augment: 0.0 # variants of English training problems that an epoch adds, for each problem
  scorer_share: 0.6 # the scorer's weight against the decoders', which calibration then adjusts
  size: 256 # of the encoder and the decoder
  layers: 1
  link_rounds: 0 # rounds in which the quantities work out who is who
  encoder_size: 128 # of the Tree-LSTM
  dropout: 0.3
  attend_to_question: true
  value_features: true
  one_spelling: true # the scorer reads a+b, b+a and x-a=b alike, whoever proposed them
  abstain: false # learn from texts that are labelled as having no answer
  rarest_constant: 1 # the decoder writes the constants that this many training equations have
  rarest_template: 1 # the checkpoint lists the templates that this many training equations have
  doubts: false # calibration also weighs unused numbers, impossible values and unfamiliar text
  kernels: auto # Triton on a GPU and Numba on a CPU, if they are installed; or triton, or torch
  optimization:
    learning_rate: 2e-3
    batch_size: 16 # problems
    algorithm: adam # AdamW; or muon, or sgd
    schedule: linear # or constant, or plateau
    weight_decay: 0.05
    warmup: 0.0 # the share of all steps over which the rate rises
candidates:
  chain_products: true
trainer:
  max_epochs: 30
  check_val_every_n_epoch: 5
keep: last
benchmark_command: experiment=propose_rank_singleeq

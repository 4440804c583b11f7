# The bundled data sets get a small model, so that a first run takes minutes.
_target_: mwpsolver.models.propose_rank.model.ProposeRank
# The proposers. Each can be switched off, by false or 0.
search: ${per_data:true,{draw:false,math23k:false,practice:false}} # it has one unknown, and doubles the time
neighbours: ${per_data:8,{math23k:5,practice:0}} # the templates of this many similar training problems
assignments: ${per_data:3,{math23k:2}} # ways of filling the slots of each
decoders: [sequence] # any of sequence, gts and deductive
beam: 10 # each decoder's best
# Wrong candidates for the scorer to learn from: each decoder's present best, and slips of the gold.
training_beam: ${per_data:4,{practice:2}}
near_misses: ${per_data:0,{practice:4}}
augment: 0.0 # variants of English training problems that an epoch adds, for each problem
scorer_share: 0.6 # its say against the decoders', which calibration then adjusts
size: ${per_data:256,{starter:128,practice:128}} # of the encoder and the decoder
layers: ${per_data:1,{math23k:2}}
encoder_size: ${per_data:128,{starter:64,practice:64}} # of the Tree-LSTM
dropout: ${per_data:0.3,{starter:0.2,practice:0.1,math23k:0.25}}
attend_to_question: true
value_features: true
one_spelling: true # the scorer reads a+b, b+a and x-a=b alike, whoever proposed them
abstain: false # learn from texts that are labelled as having no answer
rarest_constant: 1 # the decoder writes the constants that this many training equations have
kernels: auto # triton or torch
optimization:
  learning_rate: ${per_data:2e-3,{starter:4e-3,practice:5e-3,math23k:3e-3}}
  batch_size: ${per_data:16,{math23k:64,practice:32}} # problems
  algorithm: adam # AdamW; or sgd
  schedule: linear
  weight_decay: 0.05
  warmup: 0.0

suggests:
  epochs: ${per_data:30,{draw:40,starter:20,practice:4,mawps:20,mawps_single:20,mawps_to_svamp:20,math23k:20}}
  validate_every: ${per_data:5,{math23k:2,practice:4}}
  keep: last
  word_size: ${per_data:112,{math23k:128}}
  whiten: true
  chain_products: true
  experiment: experiment=propose_rank_singleeq

defaults:
  - /parts/optimization@optimization

_target_: mwpsolver.models.generators.LstmSeq2Seq
size: 256
dropout: ${per_data:0.3,{math23k:0.2}}
beam: 5
point_at_numbers: true

suggests:
  epochs: ${per_data:30,{draw:50,mawps:20,math23k:18,practice:5}}
  validate_every: ${per_data:2,{math23k:3}}
  experiment: experiment=lstm_seq2seq

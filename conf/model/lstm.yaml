defaults:
  - nt_lstm

encoder: sequence
suggests:
  epochs: ${per_data:30,{practice:4,starter:20}} # a sequence costs more than a tree
  validate_every: ${per_data:5,{practice:2}}
  experiment: experiment=nt_lstm model=lstm

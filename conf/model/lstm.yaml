defaults:
  - nt_lstm

encoder: sequence
suggests:
  experiment: experiment=nt_lstm model=lstm

defaults:
  - nt_lstm

encoder: child_sum
suggests:
  experiment: experiment=nt_lstm model=t_lstm

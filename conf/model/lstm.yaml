defaults:
  - nt_lstm

encoder: sequence

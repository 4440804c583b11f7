defaults:
  - nt_lstm

encoder: child_sum

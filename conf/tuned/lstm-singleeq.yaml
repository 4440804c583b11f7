defaults:
  - nt_lstm-singleeq

defaults:
  - lstm_seq2seq-math23k

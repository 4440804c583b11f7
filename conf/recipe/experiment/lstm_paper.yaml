# @package _global_
# For experiment=nt_lstm: the BiLSTM's values in Table A.9 of Zaporojets et al.
model:
  text_size: 282
  dropout: 0.37
  optimization:
    learning_rate: 3.2e-4
    batch_size: 61

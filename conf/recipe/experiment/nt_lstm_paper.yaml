# @package _global_
# For experiment=nt_lstm: the Tree-LSTM's values in Table A.9 of Zaporojets et al.
model:
  text_size: 294
  dropout: 0.38
  optimization:
    learning_rate: 3e-4
    batch_size: 74

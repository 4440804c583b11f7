# @package _global_
# nt_lstm with a BiLSTM over the written equation in place of its Tree-LSTM.
defaults:
  - nt_lstm
  - _self_

model:
  encoder: sequence
benchmark_command: experiment=nt_lstm model=lstm

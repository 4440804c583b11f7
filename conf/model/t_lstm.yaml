# @package _global_
# nt_lstm with the child-sum Tree-LSTM, which cannot tell a-b from b-a.
defaults:
  - nt_lstm
  - _self_

model:
  encoder: child_sum
benchmark_command: experiment=nt_lstm model=t_lstm

# @package _global_
model:
  generator:
    dropout: 0.2
    optimization:
      batch_size: 64
trainer:
  max_epochs: 18
  check_val_every_n_epoch: 3

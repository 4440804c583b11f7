# @package _global_
identifier:
  model:
    optimization:
      batch_size: 64

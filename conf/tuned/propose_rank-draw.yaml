# @package _global_
model:
  search: false # its candidates have one unknown
sizing:
  epochs: 40

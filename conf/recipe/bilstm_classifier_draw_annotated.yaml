# @package _global_
defaults:
  - bilstm_classifier_draw

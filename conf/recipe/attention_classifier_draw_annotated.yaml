# @package _global_
defaults:
  - attention_classifier_draw

defaults:
  - attention_classifier-draw

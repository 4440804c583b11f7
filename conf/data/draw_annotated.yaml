# The same as data=draw data.numbers=annotated, under one name for sweeps.
defaults:
  - draw

numbers: annotated

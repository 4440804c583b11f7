# @package _global_
# The recipe of Zaporojets et al. on SingleEQ's five folds, with the values of their Table A.9.
# It serves model=t_lstm and model=lstm too. docs/models.md lists the departures.
defaults:
  - override /data: singleeq
  - override /embeddings: glove
  - override /recipe/embeddings: paper_${embeddings}
  - override /recipe/experiment: ${model}_paper # text size, dropout, rate and batch size

data:
  fold: all
  valid_fraction: 0 # nothing is chosen during training
embeddings:
  word_dropout: 0.0
candidates:
  chain_products: false
model:
  encoder_size: 282
  input_dropout: ${.dropout}
  word2vec: false
  forget_bias: 0.0
  marks: false
  attend_to_question: false
  constants: words
  context: false
  roles: false
  loss: pointwise
  candidates_per_problem: 200 # all of them
  group_size: 3
  train_on_gold: true
  train_on_search: false
  one_spelling: false # the ILP's candidates come in all their commuted forms, and so does the gold
  augment: 0.0
  optimization:
    schedule: constant
    weight_decay: 0.0
trainer:
  max_epochs: 75
search_grids: rankers

# @package _global_
# Sizes, dropout, learning rate and batch size are from Table A.9 of Zaporojets et al.
model:
  _target_: mwpsolver.models.ranker.Ranker
  encoder: n_ary
  text_size: 294
  encoder_size: 282
  dropout: 0.38
  input_dropout: 0.1 # on the word vectors
  forget_bias: 2.0 # at the start, so that the question reaches the numbers far before it
  loss: balanced # pointwise: every candidate weighs the same; listwise: a softmax per problem
  candidates_per_problem: 24
  kernels: auto # triton or torch
  optimization:
    _target_: mwpsolver.models.learner.Optimization
    learning_rate: 3e-4
    batch_size: 74 # candidates
    algorithm: adam
    schedule: linear
    weight_decay: 0.0

# A validation part of a few dozen problems picks epochs at random; the falling rate settles them.
keep: last

sizing:
  whiten: true

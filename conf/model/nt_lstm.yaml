# Our defaults, chosen on validation. The paper's recipe is experiment=nt_lstm.
_target_: mwpsolver.models.ranker.Ranker
encoder: n_ary
text_size: 192
encoder_size: 128
dropout: 0.4
input_dropout: 0.2 # on the word vectors
forget_bias: 2.0 # at the start, so that the question reaches the numbers far before it
marks: true # a number's place, rank and kind
attend_to_question: true
constants: both # read at the `words` that imply them, from learned `symbols`, or from both
context: true # the score also sees the whole text, the numbers in use, and the value
loss: listwise # a softmax per problem; or a sigmoid per candidate: pointwise, balanced
candidates_per_problem: 24
group_size: null # with the pointwise loss: spread a problem's candidates in groups of this size
train_on_gold: true # add the gold equation and its commuted forms, in training only
train_on_search: true # add the search's candidates to the ILP's, in training only
kernels: auto # triton or torch
optimization:
  learning_rate: 3e-3
  batch_size: 120 # candidates
  algorithm: adam # AdamW; or sgd
  schedule: linear
  weight_decay: 0.05
  warmup: 0.0

suggests:
  candidates: ${per_data:mwpsolver.candidates.search.Search,{singleeq:mwpsolver.candidates.ilp.PublishedIlp}}
  epochs: ${per_data:40,{starter:20}}
  validate_every: 5
  keep: last # a few dozen validation problems pick epochs at random; the falling rate settles them
  whiten: true
  word_dropout: 0.1
  mask_numbers: false
  random_unknowns: true

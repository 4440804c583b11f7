# @package _global_
# Our defaults, chosen on validation. The paper's recipe is experiment=nt_lstm.
model:
  _target_: mwpsolver.models.ranker.Ranker
  encoder: n_ary
  text_size: 192
  encoder_size: 64
  dropout: 0.4
  input_dropout: 0.2 # on the word vectors
  word2vec: false # start learned word vectors from word2vec on the training text
  forget_bias: 2.0 # at the start, so that the question reaches the numbers far before it
  marks: true # a number's place, rank and kind
  attend_to_question: true
  constants: both # read at the `words` that imply them, from learned `symbols`, or from both
  context: true # the score also sees the whole text, the numbers in use, and the value
  roles: false # with context: also how well each number fits its role
  one_spelling: true # a+b and b+a are one candidate, whichever source proposed them
  loss: listwise # a softmax per problem; or a sigmoid per candidate: pointwise, balanced
  candidates_per_problem: 16 # drawn afresh in each epoch
  group_size: null # with the pointwise loss: spread a problem's candidates in groups of this size
  train_on_gold: false # in training, add the gold equation where no candidate has its meaning
  train_on_search: true # in training, add the search's candidates to the ILP's
  augment: 0.0 # variants that an epoch adds, for each training problem
  kernels: auto # Triton on a GPU and Numba on a CPU, if they are installed; or triton, or torch
  optimization:
    learning_rate: 3e-3
    batch_size: 160 # candidates
    algorithm: adam # AdamW; or muon, or sgd
    schedule: linear # or constant, or plateau
    weight_decay: 0.05
    warmup: 0.0 # the share of all steps over which the rate rises
candidates:
  chain_products: true
trainer:
  max_epochs: 30
  check_val_every_n_epoch: 5
keep: last # a few dozen validation problems pick epochs at random; the falling rate settles them
search_grids: our_rankers
benchmark_command: experiment=nt_lstm

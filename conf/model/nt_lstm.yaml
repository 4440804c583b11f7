# Our defaults, chosen on validation. The paper's recipe is experiment=nt_lstm.
# `practice` is large enough to need less dropout, larger batches and far fewer epochs.
_target_: mwpsolver.models.ranker.Ranker
encoder: n_ary
text_size: 192
encoder_size: 64
dropout: ${per_data:0.4,{practice:0.1}}
input_dropout: ${per_data:0.2,{practice:0.1}} # on the word vectors
word2vec: ${per_data:false,{practice:true}} # start learned word vectors from word2vec on the training text
forget_bias: 2.0 # at the start, so that the question reaches the numbers far before it
marks: true # a number's place, rank and kind
attend_to_question: true
constants: both # read at the `words` that imply them, from learned `symbols`, or from both
context: true # the score also sees the whole text, the numbers in use, and the value
roles: ${per_data:false,{practice:true}} # with context: also how well each number fits its role
one_spelling: true # a+b and b+a are one candidate, whichever source proposed them
loss: listwise # a softmax per problem; or a sigmoid per candidate: pointwise, balanced
candidates_per_problem: ${per_data:16,{practice:100}} # drawn afresh in each epoch
group_size: null # with the pointwise loss: spread a problem's candidates in groups of this size
train_on_gold: false # in training, add the gold equation where no candidate has its meaning
train_on_search: true # in training, add the search's candidates to the ILP's
augment: ${per_data:0.0,{singleeq:1.0}} # variants that an epoch adds, for each training problem
kernels: auto # triton or torch
optimization:
  learning_rate: 3e-3
  batch_size: ${per_data:160,{practice:1100}} # candidates
  algorithm: adam # AdamW; or sgd
  schedule: linear
  weight_decay: 0.05
  warmup: 0.0
suggests:
  candidates: ${per_data:mwpsolver.candidates.search.Search,{singleeq:mwpsolver.candidates.ilp.PublishedIlp}}
  chain_products: true
  epochs: ${per_data:30,{practice:6,starter:20}}
  validate_every: ${per_data:5,{practice:3}}
  keep: last # a few dozen validation problems pick epochs at random; the falling rate settles them
  whiten: true
  word_dropout: 0.1
  mask_numbers: false
  random_unknowns: true
  search: ${per_data:our_rankers,{practice:our_rankers_practice}}
  experiment: experiment=nt_lstm

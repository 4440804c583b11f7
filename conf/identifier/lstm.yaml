epochs: 3
model:
  _target_: mwpsolver.models.identifier.NumberIdentifier
  size: 64
  window: 3
  dropout: 0.1
  optimization:
    learning_rate: 5e-3
    batch_size: 32
embeddings:
  _target_: mwpsolver.nn.embeddings.words.LearnedEmbeddings
  size: 48
  min_count: 3
  word_dropout: 0.05

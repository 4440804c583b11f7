_target_: mwpsolver.nn.embeddings.words.LearnedEmbeddings
size: 112
min_count: 2
word_dropout: 0.1

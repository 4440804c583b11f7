_target_: mwpsolver.nn.embeddings.words.LearnedEmbeddings
size: ${sizing.word_size}
min_count: 2
word_dropout: 0.1

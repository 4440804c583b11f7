_target_: mwpsolver.nn.embeddings.words.LearnedEmbeddings
size: ${oc.select:model.suggests.word_size,112}
min_count: 2
word_dropout: 0.1

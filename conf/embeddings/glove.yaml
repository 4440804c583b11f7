_target_: mwpsolver.nn.embeddings.words.StaticEmbeddings
name: glove-wiki-gigaword-100 # any of gensim's downloads
path: null # a local GloVe, word2vec or fastText file, in place of the download
common_words: 30000 # kept in the checkpoint beside the training words, for new text
word_dropout: 0.05
whiten: false # decorrelate the vectors over the training text
mask_numbers: true # false: a number has its own vector
random_unknowns: false # false: an unknown word is zeros

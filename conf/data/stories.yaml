_target_: mwpsolver.corpora.stories.corpus.Stories
count: 20000
seed: 0

_target_: mwpsolver.corpora.generated.corpus.Generated
count: 12000
seed: 0

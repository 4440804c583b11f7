_target_: mwpsolver.corpora.written.corpus.Written

_target_: mwpsolver.corpora.starter.Starter

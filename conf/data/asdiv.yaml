_target_: mwpsolver.corpora.asdiv.Asdiv

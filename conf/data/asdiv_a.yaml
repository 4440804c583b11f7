_target_: mwpsolver.corpora.asdiv.AsdivA

_target_: mwpsolver.corpora.mawps.Mawps

_target_: mwpsolver.corpora.mawps.MawpsSingle

_target_: mwpsolver.corpora.svamp.Svamp

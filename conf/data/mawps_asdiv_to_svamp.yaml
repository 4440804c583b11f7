_target_: mwpsolver.corpora.svamp.MawpsAsdivToSvamp

_target_: mwpsolver.corpora.svamp.MawpsToSvamp

_target_: mwpsolver.corpora.singleeq.SingleEq

_target_: mwpsolver.candidates.ilp.PublishedIlp
limit: 100
asymmetric: false # add every reordering of - and /, as in the paper's ILP + Asym

_target_: mwpsolver.corpora.practice.Practice
generated: 10000 # how many problems the generator writes; those of everyday kinds are trained on

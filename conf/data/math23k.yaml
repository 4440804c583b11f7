_target_: mwpsolver.corpora.math23k.Math23K
split: standard # folds: the five of Robaidek et al.

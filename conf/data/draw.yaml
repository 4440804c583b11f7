_target_: mwpsolver.corpora.draw.Draw
numbers: extracted # annotated: the gold alignment of numbers to slots, at test time too

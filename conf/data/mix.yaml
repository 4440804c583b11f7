_target_: mwpsolver.corpora.mix.Mix
train: ??? # data sets and files, as in [mawps,gsm8k,mine.csv]
weights: null # for each of them, how often an epoch has each of its problems
valid: null # whose validation parts to use; by default those of data.train
test: [] # each is reported apart, and its twins are dropped from training
options: null # members' own keys, as in {generated:{count:5000}}
keep_twins: null # for the members that are files, as in data=file

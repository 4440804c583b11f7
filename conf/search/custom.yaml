# The settings of a search for a model without grids. Its stages come from search=FILE.yaml.
stages: []
repeats: 1
epochs: null # as many as the run itself has
reshuffle: "no" # the data set's own validation part, or a cut of its training part
valid_fraction: 0.1
keep: last
even: [size]

stages:
  - model:
      optimization:
        learning_rate: [1e-3, 2e-3, 4e-3]
        batch_size: [16, 32, 64]
  - model:
      size: [128, 256, 512]
      dropout: [0.2, 0.3, 0.5]
repeats: 1
epochs: 30
reshuffle: "no" # the data set's own validation part
valid_fraction: 0.1
keep: best
even: [size]

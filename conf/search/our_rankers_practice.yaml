# Grids around our defaults for the rankers on data=practice.
stages:
  - model:
      optimization:
        learning_rate: [1.5e-3, 3e-3, 6e-3]
        batch_size: [550, 1100, 2200]
  - model:
      text_size: [128, 192, 256]
      dropout: [0.05, 0.1, 0.2]
  - model:
      encoder_size: [32, 64, 128]
      dropout: [0.05, 0.1, 0.2]
repeats: 1
epochs: null # as many as the run itself has
reshuffle: "no" # its own validation part, which has no generated problems
valid_fraction: 0.1
keep: last
even: [text_size, encoder_size]

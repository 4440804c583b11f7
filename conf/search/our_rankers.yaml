# Grids around our defaults for the rankers. Those of the paper's recipe are in rankers.yaml.
stages:
  - model:
      optimization:
        learning_rate: [1.5e-3, 3e-3, 6e-3]
        batch_size: [80, 160, 320]
  - model:
      text_size: [128, 192, 256]
      dropout: [0.3, 0.4, 0.5]
  - model:
      encoder_size: [32, 64, 128]
      dropout: [0.3, 0.4, 0.5]
repeats: 3
epochs: null # as many as the run itself has
reshuffle: fold # a fresh cut of the problems that are not for the test
valid_fraction: 0.2
keep: last
even: [text_size, encoder_size]

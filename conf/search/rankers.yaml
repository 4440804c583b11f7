# Table A.8 of Zaporojets et al., for their recipe: experiment=nt_lstm.
stages:
  - model:
      optimization:
        learning_rate: [5e-4, 3e-4, 1e-4]
        batch_size: [32, 64, 128]
  - model:
      text_size: [128, 256, 512]
      dropout: [0.3, 0.4, 0.5]
  - model:
      encoder_size: [128, 256, 512]
      dropout: [0.3, 0.4, 0.5]
repeats: 10
epochs: 75
reshuffle: whole # test folds included, as in the paper; fold stays within a fold's training part
valid_fraction: 0.2
keep: last
even: [text_size, encoder_size]

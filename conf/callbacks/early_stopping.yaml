early_stopping:
  _target_: pytorch_lightning.callbacks.EarlyStopping
  monitor: valid/answer_accuracy
  mode: max
  patience: 2 # validations, which come every trainer.check_val_every_n_epoch
  check_on_train_epoch_end: false

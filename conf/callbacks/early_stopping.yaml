early_stopping:
  _target_: pytorch_lightning.callbacks.EarlyStopping
  monitor: valid/answer_accuracy
  mode: max
  patience: 5 # validations
  check_on_train_epoch_end: false

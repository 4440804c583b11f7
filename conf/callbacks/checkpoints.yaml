# Beside the run's own model.ckpt, under logs/. `solve` and `evaluate` open these too.
checkpoints:
  _target_: pytorch_lightning.callbacks.ModelCheckpoint
  monitor: valid/answer_accuracy
  mode: max
  save_top_k: 1
  save_on_train_epoch_end: false

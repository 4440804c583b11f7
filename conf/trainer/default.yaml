# Any argument of Lightning's Trainer can be added, as in +trainer.accumulate_grad_batches=2.
accelerator: auto
devices: 1
precision: 32-true
max_epochs: ${sizing.epochs}
check_val_every_n_epoch: ${sizing.validate_every}
gradient_clip_val: null

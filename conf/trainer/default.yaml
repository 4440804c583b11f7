# Any argument of Lightning's Trainer can be added, as in +trainer.accumulate_grad_batches=2.
accelerator: auto
devices: 1
precision: 32-true
max_epochs: ${oc.select:model.suggests.epochs,30}
check_val_every_n_epoch: ${oc.select:model.suggests.validate_every,2}
gradient_clip_val: null

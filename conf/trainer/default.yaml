# Any argument of Lightning's Trainer can be added, as in +trainer.accumulate_grad_batches=2.
# The number of epochs is in the model's file.
accelerator: auto
devices: 1
precision: 32-true
gradient_clip_val: null

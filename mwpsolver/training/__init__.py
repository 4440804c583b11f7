"""Training a run: its model, its Trainer, its folds, sweeps, the staged search and clusters."""

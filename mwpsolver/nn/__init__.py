"""Neural layers. They know PyTorch, and neither Lightning nor Hydra."""

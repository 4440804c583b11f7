"""Neural layers. They depend on PyTorch, and on neither Lightning nor Hydra."""

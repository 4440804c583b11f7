"""Word problems: their tokens, quantities, gold answers and variants for training."""

"""Word problems: their tokens, quantities and gold answers, and data augmentation."""

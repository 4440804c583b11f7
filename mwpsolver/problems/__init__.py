"""Word problems: their tokens, quantities and answers."""

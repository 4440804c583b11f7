"""Using saved runs: opening them, solving new text with them, and testing them."""

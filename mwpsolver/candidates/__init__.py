"""Sources of candidate equations for the rankers."""

"""Tree-LSTMs over whole batches of trees, one level at a time."""

"""Recursive networks that encode a whole batch of trees, one level at a time."""

"""Encoders, which turn a problem into a state for each token."""

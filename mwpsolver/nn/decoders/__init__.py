"""Decoders, which turn the states of a text into equations with probabilities."""

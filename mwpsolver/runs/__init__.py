"""Runs: building a model from its config, training it, and the files that it leaves."""

"""Turning ranked equations into solutions, explanations and scores, for any kind of model."""

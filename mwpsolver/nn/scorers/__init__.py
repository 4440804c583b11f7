"""Scorers of given equations."""

"""Candidate equations for the rankers: where they come from, their spelling and their features.

A candidate is a template: an expression over a problem's slots, in which `#0` stands for the first
number of the text, `#1` for the second, and so on.
"""

"""Equations as immutable trees: parsing, printing, exact solving and templates."""

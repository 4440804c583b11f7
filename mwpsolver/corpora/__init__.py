"""Data sets: where their files come from, how they are read, and how they are split."""

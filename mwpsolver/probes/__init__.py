"""Probes: seeded edits of test problems, which show whether a solver relies on shortcuts."""

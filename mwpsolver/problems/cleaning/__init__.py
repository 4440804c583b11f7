"""Turning a text as it was pasted into the plain statement that is read. Start at `statement`."""

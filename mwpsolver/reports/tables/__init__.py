"""The tables of a report. Their cells are plain text, which `render.py` escapes for a format."""

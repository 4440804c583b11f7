"""Tables, significance tests and plots, made from saved predictions without loading a model.

`loading` reads the sources into the classes of `systems.py`, and `report.py` holds the result.
`tables` and `plots` present it, and `render.py` writes it in each format.
"""

"""The plots of a report. `mwpsolver.plots` makes them public."""

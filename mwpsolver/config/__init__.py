"""From Hydra's configs to the plain values that the rest of the package takes."""

"""Turning Hydra's configs and command line into the checked, plain values that a run takes."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
CONFIG_DIR = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""Inside the package when it is installed from a wheel, and beside it in a checkout."""

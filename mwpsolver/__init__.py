"""Train, compare and run solvers for math word problems.

The names in `__all__` are the public Python interface; every submodule is internal.
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

from mwpsolver.equations.solver import solve_equations
from mwpsolver.errors import MwpError
from mwpsolver.problems.tokens import Quantity, find_quantities

if TYPE_CHECKING:
    from mwpsolver.evaluation.solutions import Solution
    from mwpsolver.runs.loading import Run

__all__ = ["MwpError", "Quantity", "Run", "Solution", "find_quantities", "load", "solve_equations"]

# These need torch, which takes seconds to import.
_ON_FIRST_USE = {"Run": "mwpsolver.runs.loading", "Solution": "mwpsolver.evaluation.solutions"}


def load(run: str | os.PathLike[str]) -> "Run":
    """Open a run folder or a checkpoint file. No code stored in it is executed."""
    from mwpsolver.runs.loading import Run

    return Run(run)


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'mwpsolver' has no attribute {name!r}")
    return getattr(importlib.import_module(_ON_FIRST_USE[name]), name)

"""Train, compare and run solvers for math word problems.

The names in `__all__` are the public Python interface; so are those of the submodules `data`,
`metrics`, `parts` and `plots`. Every other submodule is internal.
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

from mwpsolver.equations.solver import solve_equations
from mwpsolver.problems.tokens import Quantity, find_quantities
from mwpsolver.support.errors import MwpError
from mwpsolver.support.garbage import collector_paused

if TYPE_CHECKING:
    from mwpsolver.evaluation.solutions import Solution
    from mwpsolver.inference.solving import Run
    from mwpsolver.models.solver import Solver
    from mwpsolver.reports.report import Report

__all__ = [
    "MwpError",
    "Quantity",
    "Report",
    "Run",
    "Solution",
    "create_model",
    "find_quantities",
    "load",
    "solve_equations",
]

# These take long to import, torch above all.
_ON_FIRST_USE = {
    "Report": "mwpsolver.reports.report",
    "Run": "mwpsolver.inference.solving",
    "Solution": "mwpsolver.evaluation.solutions",
}


def load(run: str | os.PathLike[str], *others: str | os.PathLike[str], int8: bool = False) -> "Run":
    """Open a run folder or a checkpoint file, or several as an ensemble. No stored code runs.

    With `int8` a transformer runs faster, and a few unsure answers change.
    """
    with collector_paused():
        from mwpsolver.inference.solving import Run

    return Run(run, *others, int8=int8)


def create_model(name: str, **settings: Any) -> "Solver[Any, Any]":
    """The LightningModule of `model=NAME`, with `settings` in place of its keys' defaults.

    `embeddings` and `candidates` take a choice's name, or a dictionary of its keys with that name
    under `use`. `data` names a data set whose defaults to take. The layers are made when a
    `Trainer` fits it.
    """
    from mwpsolver.config import composing

    return composing.create_model(name, **settings)


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'mwpsolver' has no attribute {name!r}")
    return getattr(importlib.import_module(_ON_FIRST_USE[name]), name)

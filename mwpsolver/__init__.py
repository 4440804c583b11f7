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
    import torch

    from mwpsolver.evaluation.solutions import Solution
    from mwpsolver.inference.run import Run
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
    "Run": "mwpsolver.inference.run",
    "Solution": "mwpsolver.evaluation.solutions",
}


def load(
    run: str | os.PathLike[str],
    *others: str | os.PathLike[str],
    int8: bool = False,
    device: "str | torch.device" = "cpu",
) -> "Run":
    """Open a trained run, to solve problems with it. No code that is stored in it runs.

    Args:
        run: A run folder, a checkpoint file, or `school`, the trained run that comes with the
            package. The models of a run's folds answer together.
        others: Further runs, which answer together with the first.
        int8: Run a transformer in 8-bit integers, on the CPU. It is faster, and a few unsure
            answers change.
        device: Where the models run: `cpu`, `cuda`, `cuda:1` or `mps`.
    """
    with collector_paused():
        from mwpsolver.inference.run import Run

    return Run(run, *others, int8=int8, device=device)


def create_model(name: str, **settings: Any) -> "Solver[Any, Any]":
    """Construct the LightningModule of `model=NAME`. It makes its layers when a Trainer fits it.

    Args:
        name: A choice of `model=`, such as `nt_lstm`.
        settings: Values in place of the defaults of the model's keys. `embeddings` and `candidates`
            take a choice's name, or a dictionary of its keys with that name under `use`. `data`
            names the data set whose tuned defaults to take; by default it is `starter`.
    """
    from mwpsolver.config import composing

    return composing.create_model(name, **settings)


def __getattr__(name: str) -> Any:
    """Import a public class when it is first asked for."""
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'mwpsolver' has no attribute {name!r}")
    return getattr(importlib.import_module(_ON_FIRST_USE[name]), name)

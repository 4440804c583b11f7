"""Testing models on problems, and the content of `metrics.json`."""

import platform
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from mwpsolver.evaluation.scoring import Circumstances, Row, judge
from mwpsolver.evaluation.solutions import best_of
from mwpsolver.problems.problem import Problem
from mwpsolver.runs.loading import Runs, rank_together

_SAVED_EQUATIONS = 5


def predict(runs: Runs, problems: Sequence[Problem], fold: int) -> list[Row]:
    """A row for every problem. Always in one process, however the models were trained."""
    each = zip(*(model.circumstances(problems) for run in runs for model in run), strict=True)
    rankings = rank_together(runs, problems)
    return [
        judge(
            problem,
            best_of(problem, ranking, _SAVED_EQUATIONS),
            fold,
            Circumstances.together(known),
        )
        for problem, ranking, known in zip(problems, rankings, each, strict=True)
    ]


def versions() -> dict[str, Any]:
    packages = ("mwpsolver", "torch", "pytorch-lightning", "hydra-core")
    return {"python": platform.python_version()} | {name: version(name) for name in packages}

"""Testing models on problems, and the content of `metrics.json`."""

import logging
import platform
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from mwpsolver.corpora.overlap import twin_key
from mwpsolver.data.batching import chunks
from mwpsolver.evaluation.scoring import Circumstances, Prediction, judge
from mwpsolver.evaluation.solutions import best_of
from mwpsolver.inference.loading import Ensemble, TrainedModel
from mwpsolver.problems.problem import Problem

log = logging.getLogger(__name__)

_SAVED_EQUATIONS = 5
_AT_ONCE = 2048


def predict(ensemble: Ensemble, problems: Sequence[Problem], fold: int) -> list[Prediction]:
    """A row for every problem. Always in one process, however the models were trained."""
    models = ensemble.models
    known = {key for model in models for key in model.origin.twin_keys}
    rows = []
    for group in chunks(problems, _AT_ONCE):
        each = ensemble.options(group)
        seen = [model.solver.as_seen(group) for model in models]
        for at, problem in enumerate(group):
            rankings = each[at]
            views = zip(models, seen, rankings, strict=True)
            circumstances = Circumstances(
                any(model.solver.can_reach(own[at], options) for model, own, options in views),
                twin_key(problem) in known,
                models[0].solver.count_candidates(seen[0][at]),
            )
            solution = best_of(problem, ensemble.combine(rankings), _SAVED_EQUATIONS)
            rows.append(judge(problem, solution, fold, circumstances))
    return rows


def warn_of_twins(rows: Sequence[Prediction], tolerated: float = 0.5) -> None:
    if (twins := sum(row["twin"] for row in rows)) > tolerated * len(rows):
        log.warning(
            "%d of the %d test problems have a twin in the training data, so the accuracy is "
            "higher than on new problems.",
            twins,
            len(rows),
        )


def provenance(model: TrainedModel) -> dict[str, Any]:
    packages = ("mwpsolver", "torch", "pytorch-lightning", "hydra-core")
    versions = {"python": platform.python_version()} | {name: version(name) for name in packages}
    return {
        "pretrained": (model.solver.tables or {}).get("embeddings", {}).get("source"),
        "settings": model.origin.settings,
        "lineage": model.origin.lineage,
        "versions": versions,
    }

"""Several models that answer together: the folds of a run, or several runs."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from torch import nn

from mwpsolver.evaluation.confidence import Scaling
from mwpsolver.evaluation.solutions import Ranking, vote
from mwpsolver.inference.loading import TrainedModel, load_models
from mwpsolver.models.predictor import Predictor
from mwpsolver.models.solver import Solver
from mwpsolver.runs.checkpoint import SafeCheckpointIO
from mwpsolver.runs.formats import CHECKPOINT, ENSEMBLE, FORMAT_VERSION, read_json
from mwpsolver.support.storage import write_text

_SCALING = "scaling.json"


class Ensemble(Predictor):
    """Runs that answer together, by each answer's mean probability.

    Args:
        runs: The models of each run. Each run has one vote, which its models share.
        scaling: Calibrates the scores of the merged ranking, if it is given.
    """

    def __init__(
        self, runs: Sequence[Sequence[TrainedModel]], scaling: Scaling | None = None
    ) -> None:
        super().__init__()
        self.runs, self.scaling = runs, scaling
        self.models = [model for run in runs for model in run]
        self.solvers = nn.ModuleList(self.voters)  # so that they move with it to a device

    @classmethod
    def open(cls, paths: Sequence[Path]) -> "Ensemble":
        """Open the runs at these paths, or the one calibrated ensemble that `save` has written."""
        saved = paths[0].expanduser() / ENSEMBLE
        if len(paths) > 1 or not saved.is_dir():
            return cls(list(map(load_models, paths)))
        record = read_json(saved / _SCALING)
        runs = [load_models(saved / str(number)) for number in range(record["runs"])]
        return cls(runs, Scaling(record["slope"], record["intercept"]))

    def save(self, folder: Path) -> None:
        """Save the calibration, with copies of the models so that it never meets other weights."""
        assert self.scaling is not None
        for number, run in enumerate(self.runs):
            for place, model in enumerate(run):
                path = folder / ENSEMBLE / str(number) / f"fold{place}" / CHECKPOINT
                SafeCheckpointIO().save_checkpoint(model.solver.to_checkpoint(), path)
        record = {"format_version": FORMAT_VERSION, "runs": len(self.runs)}
        write_text(folder / ENSEMBLE / _SCALING, json.dumps(record | self.scaling._asdict()))

    @property
    def voters(self) -> list[Solver[Any, Any]]:
        return [model.solver for model in self.models]

    def merge_rankings(self, rankings: Sequence[Ranking]) -> Ranking:
        """Let the models of each run vote, and then the runs."""
        remaining = iter(rankings)
        ranking = vote([vote(list(islice(remaining, len(run)))) for run in self.runs])
        return self.scaling(ranking) if self.scaling else ranking

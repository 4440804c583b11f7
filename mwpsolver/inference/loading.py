"""Opening saved runs, as single models or as an ensemble whose models answer together."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import nn

from mwpsolver.data.origin import Origin
from mwpsolver.evaluation.confidence import Scaling
from mwpsolver.evaluation.solutions import Ranking, vote
from mwpsolver.models.learner import from_checkpoint
from mwpsolver.models.predictor import Predictor
from mwpsolver.models.solver import Solver
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.languages.detection import Language
from mwpsolver.runs.checkpoint import SafeCheckpointIO, read_checkpoint
from mwpsolver.runs.folder import checkpoints_of, is_bundled, locate_run
from mwpsolver.runs.formats import CHECKPOINT, ENSEMBLE, FORMAT_VERSION, read_json
from mwpsolver.support.errors import ConfigError, MwpError, ProblemError, RunError
from mwpsolver.support.storage import write_text

log = logging.getLogger(__name__)

_SCALING = "scaling.json"


class TrainedModel(NamedTuple):
    """A loaded solver, with the record of its training."""

    solver: Solver[Any, Any]
    origin: Origin

    def prepare_for_new_text(self) -> None:
        """Stop relying on what exists only for a known data set.

        A search for candidate equations replaces the published ones, and the cache of encoder
        features is bypassed. A model trained on annotated numbers raises `RunError`.
        """
        if self.origin.data["numbers"] == "annotated":
            raise RunError(
                "this run was trained on annotated numbers, which other text does not have; "
                "train with data.numbers=extracted"
            )
        if self.solver.candidates:
            self.solver.candidates = self.solver.candidates.for_any_text()
        for part in self._embeddings():
            if isinstance(part, ContextualEmbeddings):
                part.is_for_new_text = True

    def stop_storing_features(self) -> None:
        """Stop adding a frozen encoder's features to the cache, but go on reading from it."""
        for part in self._embeddings():
            if isinstance(part, ContextualEmbeddings):
                part.stores_features = False

    def use_int8(self) -> bool:
        """Run the model's transformers in 8-bit integers, and tell whether it has any."""
        return sum(part.use_int8() for part in self._embeddings()) > 0

    def check_language(self, language: Language) -> None:
        """Raise `ProblemError` if the model was not trained on the language of a text."""
        if language not in self.origin.readable_languages:
            known = " and ".join(self.origin.languages)
            raise ProblemError(f"the text is in {language}, but the model was trained on {known}")

    def _embeddings(self) -> list[Embeddings]:
        learners = self.solver, *self.solver.identifiers
        parts = (part for learner in learners for part in learner.modules())
        return [part for part in parts if isinstance(part, Embeddings)]


def load_model(checkpoint: Path) -> Solver[Any, Any]:
    """Load the model in a run's `model.ckpt` of any format, or in a Trainer's checkpoint."""
    content = read_checkpoint(checkpoint)
    try:
        return from_checkpoint(content)
    except MwpError as error:
        raise RunError(f"{checkpoint}: {error}") from error
    except (KeyError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        raise RunError(f"{checkpoint} is damaged: its parts do not fit together") from error


def load_models(run: Path) -> list[TrainedModel]:
    """Load the model of each fold of a run, given as a folder, a checkpoint or a bundled name."""
    solvers = list(map(load_model, checkpoints_of(locate_run(run))))
    if not all(solver.origin for solver in solvers):
        raise RunError(f"{run} was saved before it was trained")
    for solver in solvers if is_bundled(run) else ():
        assert solver.origin is not None
        named = solver.origin.settings | {"bundled": run.name}  # which reports call it by
        solver.origin = replace(solver.origin, settings=named)
    if not all(solver.is_finished for solver in solvers):
        log.warning("%s is from before the end of training, and so is not calibrated or tuned", run)
    return [TrainedModel(solver, solver.origin) for solver in solvers if solver.origin]


def available_device(name: str | torch.device) -> torch.device:
    """Return the device that a user names, such as `cuda:1`, or raise `ConfigError`."""
    kind, has_index, index = str(name).partition(":")
    counts = {"cpu": lambda: 1, "cuda": torch.cuda.device_count, "mps": torch.mps.device_count}
    if kind not in counts or (has_index and not index.isdecimal()):
        raise ConfigError(f"the device must be cpu, cuda, cuda:N or mps, not {str(name)!r}")
    if int(index or 0) >= (count := counts[kind]()):
        raise ConfigError(f"there is no device {name}: torch finds {count} of the type {kind}")
    return torch.device(kind, int(index)) if has_index else torch.device(kind)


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
        """Save the calibration in `folder`, with copies of the models that it was fitted to."""
        assert self.scaling is not None
        for number, run in enumerate(self.runs):
            for place, model in enumerate(run):
                path = folder / ENSEMBLE / str(number) / f"fold{place}" / CHECKPOINT
                SafeCheckpointIO().save_checkpoint(model.solver.to_checkpoint(), path)
        record = {"format_version": FORMAT_VERSION, "runs": len(self.runs)}
        write_text(folder / ENSEMBLE / _SCALING, json.dumps(record | self.scaling._asdict()))

    @property
    def voters(self) -> list[Solver[Any, Any]]:
        """The solvers of all the runs, in order. Each of them ranks every problem."""
        return [model.solver for model in self.models]

    def merge_rankings(self, rankings: Sequence[Ranking]) -> Ranking:
        """Merge the `voters`' rankings within each run and then across runs, and calibrate."""
        remaining = iter(rankings)
        ranking = vote([vote(list(islice(remaining, len(run)))) for run in self.runs])
        return self.scaling(ranking) if self.scaling else ranking

"""Opening saved runs, alone or as an ensemble."""

import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.data.batching import within_budget
from mwpsolver.data.origin import Origin
from mwpsolver.evaluation.confidence import Scaling
from mwpsolver.evaluation.solutions import Option, vote
from mwpsolver.models.solver import Solver
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import language_of
from mwpsolver.runs.checkpoint import SafeCheckpointIO, load_model, read_tensors
from mwpsolver.runs.folder import fold_folders, locate_run
from mwpsolver.runs.formats import CHECKPOINT, CONFIG, ENSEMBLE, FORMAT_VERSION, METRICS, read_json
from mwpsolver.support.errors import ConfigError, ProblemError, RunError
from mwpsolver.support.storage import write_text

log = logging.getLogger(__name__)

_SCALING = "scaling.json"


class TrainedModel(NamedTuple):
    solver: Solver[Any, Any]
    origin: Origin

    def prepare_for_new_text(self) -> None:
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
        """Those that the cache has are still read from it."""
        for part in self._embeddings():
            if isinstance(part, ContextualEmbeddings):
                part.stores_features = False

    def use_int8(self) -> bool:
        """Whether there was an encoder to convert."""
        return sum(part.use_int8() for part in self._embeddings()) > 0

    def _embeddings(self) -> list[Embeddings]:
        learners = self.solver, *self.solver.identifiers
        parts = (part for learner in learners for part in learner.modules())
        return [part for part in parts if isinstance(part, Embeddings)]

    def check_language(self, text: str) -> None:
        if (language := language_of(text)) not in self.origin.languages:
            known = " and ".join(self.origin.languages)
            raise ProblemError(f"the text is {language}, but the model was trained on {known}")


@dataclass(frozen=True)
class Ensemble:
    """Runs that answer together. Each has one vote, which its models share."""

    runs: Sequence[Sequence[TrainedModel]]
    scaling: Scaling | None = None

    @classmethod
    def open(cls, paths: Sequence[Path]) -> "Ensemble":
        """Of runs, or of the one folder that `save` has written."""
        if len(paths) > 1 or not (saved := paths[0].expanduser() / ENSEMBLE).is_dir():
            return cls(list(map(load_models, paths)))
        record = read_json(saved / _SCALING)
        runs = [load_models(saved / str(number)) for number in range(record["runs"])]
        return cls(runs, Scaling(record["slope"], record["intercept"]))

    def save(self, folder: Path) -> None:
        """With copies of the models, so that the calibration can never meet other weights."""
        assert self.scaling is not None
        for number, run in enumerate(self.runs):
            for place, model in enumerate(run):
                path = folder / ENSEMBLE / str(number) / f"fold{place}" / CHECKPOINT
                SafeCheckpointIO().save_checkpoint(model.solver.to_checkpoint(), path)
        record = {"format_version": FORMAT_VERSION, "runs": len(self.runs)}
        write_text(folder / ENSEMBLE / _SCALING, json.dumps(record | self.scaling._asdict()))

    @property
    def models(self) -> list[TrainedModel]:
        return [model for run in self.runs for model in run]

    def options(self, problems: Sequence[Problem]) -> list[Sequence[list[Option]]]:
        """For each problem, each model's ranking.

        The models take each batch in turn, so that an encoder that they share runs once.
        """
        if len(self.models) == 1:
            return [[ranking] for ranking in self.models[0].solver.options(problems)]
        lengths = [len(problem.tokens) for problem in problems]
        order = sorted(range(len(problems)), key=lengths.__getitem__)
        found: dict[int, Sequence[list[Option]]] = {}
        for places in within_budget(order, lengths.__getitem__):
            batch = [problems[at] for at in places]
            each = [model.solver.options(batch) for model in self.models]
            found.update(zip(places, zip(*each, strict=True), strict=True))
        return [found[at] for at in range(len(problems))]

    def combine(self, rankings: Iterable[list[Option]]) -> list[Option]:
        """One problem's ranking, from that of each model."""
        remaining = iter(rankings)
        ranking = vote([vote(list(islice(remaining, len(run)))) for run in self.runs])
        return self.scaling(ranking) if self.scaling else ranking


def checkpoints_of(run: Path) -> list[Path]:
    """The checkpoint that `run` is, or those of its folds."""
    if run.is_file():
        return [run]
    if not run.is_dir():
        raise RunError(f"no such run: {run}")
    if (run / CHECKPOINT).is_file():
        return [run / CHECKPOINT]
    if (run / CONFIG).is_file() and not (run / METRICS).is_file():
        raise RunError(f"{run} has not finished training; go on with resume=true")
    if (run / ENSEMBLE).is_dir():
        raise RunError(f"{run} is a calibrated ensemble, which only `solve` opens, and by itself")
    if folds := fold_folders(run):
        return [checkpoint for fold in folds for checkpoint in checkpoints_of(fold)]
    raise RunError(f"{run} is not a run: it has no {CHECKPOINT}")


def load_models(run: Path) -> list[TrainedModel]:
    solvers = list(map(load_model, checkpoints_of(locate_run(run))))
    if not all(solver.origin for solver in solvers):
        raise RunError(f"{run} was saved before it was trained")
    if not all(solver.is_finished for solver in solvers):
        log.warning("%s is from before the end of training, and so is not calibrated or tuned", run)
    return [TrainedModel(solver, solver.origin) for solver in solvers if solver.origin]


def saved_settings(run: Path) -> dict[str, Any]:
    """Those of the run's first model, which need not be built for them."""
    match read_tensors(checkpoints_of(locate_run(run))[0]):
        case {"format_version": version, "origin": {"settings": dict(settings)}} if (
            version == FORMAT_VERSION
        ):
            return settings
    return load_models(run)[0].origin.settings  # it upgrades an older file, and refuses a bad one


def load_parent(run: Path, child: Origin) -> Solver[Any, Any]:
    """Of a run on the same data the same fold, which has not seen the test part; else the first."""
    models = load_models(run)
    if models[0].origin.data["checksum"] == child.data["checksum"]:
        parent = models[0].origin
        shuffled = parent.settings["data"].get("reshuffle") == "whole"
        if parent.data["protocol"] != child.data["protocol"] or (
            shuffled and parent.training_digest != child.training_digest
        ):
            raise ConfigError(
                f"{run} has another split of this data ({parent.data['protocol']}), and may have "
                "trained on the test problems"
            )
        models = [model for model in models if model.origin.fold == child.fold]
        if not models:
            raise RunError(f"{run} has no model of fold {child.fold}")
        if _has_trained_on_validation(models[0].origin, child):
            raise ConfigError(
                f"{run} has trained on the problems that this run would validate on. Set "
                "data.valid_fraction=0, or start from a run that had data.valid_fraction=0.1"
            )
    elif len(models) > 1:
        log.info("Starting from fold %d of %s", models[0].origin.fold, run)
    return models[0].solver


def _has_trained_on_validation(parent: Origin, child: Origin) -> bool:
    """On one fold of one data set: the child cuts a validation part where the parent cut none."""
    theirs, ours = (run.settings["data"].get("valid_fraction") for run in (parent, child))
    return theirs == 0 and ours != 0 and parent.training_digest != child.training_digest

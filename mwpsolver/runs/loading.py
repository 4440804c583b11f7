"""Opening a saved run, and solving new text with it."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.data.origin import Origin
from mwpsolver.errors import ConfigError, ProblemError, RunError
from mwpsolver.evaluation.solutions import Option, Solution, best_of, vote
from mwpsolver.formats import CHECKPOINT, CONFIG, METRICS
from mwpsolver.models.solver import Solver
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import language_of
from mwpsolver.runs.checkpoint import load_model
from mwpsolver.runs.folder import fold_folders, locate_run

log = logging.getLogger(__name__)

_STREAM_BATCH = 64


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
        for part in self.solver.modules():
            if isinstance(part, ContextualEmbeddings):
                part.stores_features = False  # new text is rarely seen twice

    def check_language(self, text: str) -> None:
        if (language := language_of(text)) not in self.origin.languages:
            known = " and ".join(self.origin.languages)
            raise ProblemError(f"the text is {language}, but the model was trained on {known}")


class Ensemble:
    """Runs that answer together. Each has one vote, which its models share."""

    def __init__(self, runs: Sequence[Sequence[TrainedModel]]) -> None:
        self.sizes = list(map(len, runs))
        self.models = [model for run in runs for model in run]

    def combine(self, rankings: Iterable[list[Option]]) -> list[Option]:
        """One problem's ranking, from that of each model."""
        remaining = iter(rankings)
        return vote([vote(list(islice(remaining, size))) for size in self.sizes])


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
    if folds := fold_folders(run):
        return [checkpoint for fold in folds for checkpoint in checkpoints_of(fold)]
    raise RunError(f"{run} is not a run: it has no {CHECKPOINT}")


def load_models(run: Path) -> list[TrainedModel]:
    solvers = list(map(load_model, checkpoints_of(locate_run(run))))
    if not all(solver.origin for solver in solvers):
        raise RunError(f"{run} was saved before it was trained")
    return [TrainedModel(solver, solver.origin) for solver in solvers if solver.origin]


def load_parent(run: Path, child: Origin) -> Solver[Any, Any]:
    """Of a run on the same data the same fold, which has not seen the test part; else the first."""
    models = load_models(run)
    if models[0].origin.data["checksum"] == child.data["checksum"]:
        models = [model for model in models if model.origin.fold == child.fold]
        if not models:
            raise RunError(f"{run} has no model of fold {child.fold}")
    elif len(models) > 1:
        log.info("Starting from fold %d of %s", models[0].origin.fold, run)
    return models[0].solver


class Run:
    """A trained solver. Several runs, and the models of a run's folds, answer together."""

    def __init__(self, path: str | os.PathLike[str], *others: str | os.PathLike[str]) -> None:
        self._ensemble = Ensemble([load_models(Path(run)) for run in (path, *others)])
        self._has_warned = False
        for model in self._ensemble.models:
            model.prepare_for_new_text()

    @property
    def is_calibrated(self) -> bool:
        """Whether each model's scores were fitted to its chance of being right on validation.

        The mean of several such scores is not calibrated again, and tends to be too modest.
        """
        return all(model.solver.is_calibrated for model in self._ensemble.models)

    def solve(self, text: str, top_k: int = 3, min_confidence: float = 0.0) -> Solution:
        """The best equation, with up to `top_k - 1` alternatives.

        Below `min_confidence` there is no answer, and the best equation is the first alternative.
        Raises `ProblemError` for a text that is empty, too long, without numbers, or in a
        language that the model was not trained on.
        """
        self._check(top_k, min_confidence)
        return self._solve([text], top_k, min_confidence)[0]

    def solve_many(
        self, texts: Iterable[str], top_k: int = 3, min_confidence: float = 0.0
    ) -> Iterator[Solution]:
        """A solution for each text, in order and lazily. A bad text's has only a `reason`."""
        if isinstance(texts, str | bytes):
            raise ProblemError("solve_many takes several texts; for one, use solve")
        self._check(top_k, min_confidence)
        remaining = iter(texts)
        batches = iter(lambda: list(islice(remaining, _STREAM_BATCH)), [])
        return chain.from_iterable(
            self._solve_or_refuse(batch, top_k, min_confidence) for batch in batches
        )

    def _check(self, top_k: int, min_confidence: float) -> None:
        if top_k < 1:
            raise ConfigError(f"top_k must be at least 1, not {top_k}")
        if not 0 <= min_confidence <= 1:
            raise ConfigError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        if min_confidence and not (self.is_calibrated or self._has_warned):
            self._has_warned = True
            log.warning(
                "These scores are not calibrated. Only those of model=propose_rank, trained with "
                "a validation part, are the chance of being right."
            )

    def _solve_or_refuse(self, texts: list[str], top_k: int, least: float) -> list[Solution]:
        """Halves a batch until each bad text is alone, whichever layer it is that objects."""
        try:
            return self._solve(texts, top_k, least)
        except ProblemError as error:
            if len(texts) == 1:
                return [Solution(texts[0] if isinstance(texts[0], str) else "", reason=str(error))]
        halves = texts[: len(texts) // 2], texts[len(texts) // 2 :]
        return [one for half in halves for one in self._solve_or_refuse(half, top_k, least)]

    def _solve(self, texts: list[str], top_k: int, least: float) -> list[Solution]:
        problems = list(map(self._problem, texts))
        each = [model.solver.options(problems) for model in self._ensemble.models]
        pairs = zip(problems, map(self._ensemble.combine, zip(*each, strict=True)), strict=True)
        return [best_of(problem, ranking, top_k, least) for problem, ranking in pairs]

    def _problem(self, text: str) -> Problem:
        if not isinstance(text, str):  # None or NaN, from an empty cell of a data frame
            raise ProblemError(f"the text is missing: {text!r} is not a string")
        problem = Problem.from_text(text)
        if not problem.quantities:
            raise ProblemError("the text has no numbers")
        for model in self._ensemble.models:
            model.check_language(text)
        return problem

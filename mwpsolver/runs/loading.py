"""Opening a saved run, and solving new text with it."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from mwpsolver.candidates.ilp import PublishedIlp
from mwpsolver.candidates.search import Search
from mwpsolver.errors import ConfigError, ProblemError, RunError
from mwpsolver.evaluation.solutions import Option, Solution, best_of, vote
from mwpsolver.formats import CHECKPOINT, CONFIG, METRICS
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import language_of
from mwpsolver.runs.checkpoint import TrainedModel

log = logging.getLogger(__name__)

Runs = Sequence[Sequence[TrainedModel]]
"""The models of each run."""

_STREAM_BATCH = 64


def checkpoints_of(run: Path) -> list[Path]:
    """The checkpoint that `run` is, or those of its folds."""
    if run.is_file():
        return [run]
    if not run.is_dir():
        raise RunError(f"no such run: {run}")
    if (run / CONFIG).is_file() and not any((run / it).is_file() for it in (METRICS, CHECKPOINT)):
        raise RunError(f"{run} has not finished training; go on with resume=true")
    if found := sorted(run.glob(CHECKPOINT)) or sorted(run.glob(f"fold[0-9]/{CHECKPOINT}")):
        return found
    raise RunError(f"{run} is not a run: it has no {CHECKPOINT}")


def load_models(run: Path) -> list[TrainedModel]:
    return list(map(TrainedModel.load, checkpoints_of(run.expanduser())))


def load_fold(run: Path, fold: int) -> TrainedModel:
    for trained in load_models(run):
        if trained.origin.fold == fold:
            return trained
    raise RunError(f"{run} has no model of fold {fold}")


def prepare_for_new_text(trained: TrainedModel) -> None:
    """The published candidates exist for SingleEQ alone, so new text gets those of our search."""
    if trained.origin.data["numbers"] == "annotated":
        raise RunError(
            "this run was trained on annotated numbers, which other text does not have; "
            "train with data.numbers=extracted"
        )
    if isinstance(trained.model.candidates, PublishedIlp):
        trained.model.candidates = Search()


def check_language(trained: TrainedModel, text: str) -> None:
    if (language := language_of(text)) not in trained.origin.languages:
        known = " and ".join(trained.origin.languages)
        raise ProblemError(f"the text is {language}, but the model was trained on {known}")


def rank_together(runs: Runs, problems: Sequence[Problem]) -> list[list[Option]]:
    """Each run has one vote, which its models share."""
    each = (map(vote, zip(*(it.rank(problems) for it in run), strict=True)) for run in runs)
    return list(map(vote, zip(*each, strict=True)))


class Run:
    """A trained solver. Several runs, and the models of a run's folds, answer together."""

    def __init__(self, path: str | os.PathLike[str], *others: str | os.PathLike[str]) -> None:
        self._runs = [load_models(Path(it)) for it in (path, *others)]
        self._models = [trained for run in self._runs for trained in run]
        self._has_warned = False
        for trained in self._models:
            prepare_for_new_text(trained)
            for part in trained.model.modules():
                if isinstance(part, ContextualEmbeddings):
                    part.use_cache = False  # new text is rarely seen twice

    @property
    def is_calibrated(self) -> bool:
        """Whether each model's scores were fitted to its chance of being right on validation.

        The mean of several such scores is not calibrated again, and tends to be too modest.
        """
        return all(trained.model.is_calibrated for trained in self._models)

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
        self._check(top_k, min_confidence)
        remaining = iter(texts)
        while batch := list(islice(remaining, _STREAM_BATCH)):
            yield from self._solve_or_refuse(batch, top_k, min_confidence)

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
                return [Solution(texts[0], reason=str(error))]
        halves = texts[: len(texts) // 2], texts[len(texts) // 2 :]
        return [it for half in halves for it in self._solve_or_refuse(half, top_k, least)]

    def _solve(self, texts: list[str], top_k: int, least: float) -> list[Solution]:
        problems = list(map(self._problem, texts))
        pairs = zip(problems, rank_together(self._runs, problems), strict=True)
        return [best_of(problem, ranking, top_k, least) for problem, ranking in pairs]

    def _problem(self, text: str) -> Problem:
        problem = Problem.from_text(text)
        if not problem.quantities:
            raise ProblemError("the text has no numbers")
        for trained in self._models:
            check_language(trained, text)
        return problem

"""Opening a saved run, and solving new text with it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from mwpsolver.candidates.ilp import PublishedIlp
from mwpsolver.candidates.search import Search
from mwpsolver.errors import ConfigError, ProblemError, RunError
from mwpsolver.evaluation.solutions import Solution, best_of, vote
from mwpsolver.formats import CHECKPOINT, CONFIG, METRICS
from mwpsolver.nn.embeddings.contextual import ContextualEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import language_of
from mwpsolver.runs.checkpoint import TrainedModel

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


def rank_together(
    models: Sequence[TrainedModel], problems: Sequence[Problem]
) -> list[list[Solution]]:
    return list(map(vote, zip(*(model.rank(problems) for model in models), strict=True)))


class Run:
    """A trained solver. The models of a run's several folds answer together."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._models = load_models(Path(path))
        for trained in self._models:
            prepare_for_new_text(trained)
            for part in trained.model.modules():
                if isinstance(part, ContextualEmbeddings):
                    part.use_cache = False  # new text is rarely seen twice

    def solve(self, text: str, top_k: int = 3) -> Solution:
        """The best equation, with up to `top_k - 1` alternatives.

        Raises `ProblemError` for a text that is empty, too long, without numbers, or in a
        language that the model was not trained on.
        """
        return self._solve([self._problem(text)], top_k)[0]

    def solve_many(self, texts: Iterable[str], top_k: int = 3) -> Iterator[Solution]:
        """A solution for each text, in order and lazily. A bad text's has only a `reason`."""
        remaining = iter(texts)
        while batch := list(islice(remaining, _STREAM_BATCH)):
            yield from self._solve_or_refuse(batch, top_k)

    def _solve_or_refuse(self, texts: list[str], top_k: int) -> list[Solution]:
        """Halves a batch until each bad text is alone, whichever layer it is that objects."""
        try:
            return self._solve(list(map(self._problem, texts)), top_k)
        except ProblemError as error:
            if len(texts) == 1:
                return [Solution(texts[0], reason=str(error))]
        halves = texts[: len(texts) // 2], texts[len(texts) // 2 :]
        return [solution for half in halves for solution in self._solve_or_refuse(half, top_k)]

    def _solve(self, problems: list[Problem], top_k: int) -> list[Solution]:
        if top_k < 1:
            raise ConfigError(f"top_k must be at least 1, not {top_k}")
        rankings = rank_together(self._models, problems)
        return [best_of(it, ranking, top_k) for it, ranking in zip(problems, rankings, strict=True)]

    def _problem(self, text: str) -> Problem:
        problem = Problem.from_text(text)
        if not problem.quantities:
            raise ProblemError("the text has no numbers")
        check_language(self._models[0], text)
        return problem

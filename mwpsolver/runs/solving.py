"""Solving new text with saved runs."""

import logging
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from mwpsolver.errors import ConfigError, ProblemError
from mwpsolver.evaluation.solutions import Solution, best_of
from mwpsolver.problems.problem import Problem
from mwpsolver.runs.loading import Ensemble

log = logging.getLogger(__name__)

_STREAM_BATCH = 64


class Run:
    """A trained solver. Several runs, and the models of a run's folds, answer together."""

    def __init__(self, path: str | os.PathLike[str], *others: str | os.PathLike[str]) -> None:
        self._ensemble = Ensemble.open([Path(run) for run in (path, *others)])
        self._has_warned = False
        for model in self._ensemble.models:
            model.prepare_for_new_text()

    @property
    def is_calibrated(self) -> bool:
        """Whether the scores were fitted to the chance of being right on validation problems.

        The mean of several such scores tends to be too modest; `evaluate calibrate=true` mends it.
        """
        each = (model.solver.is_calibrated for model in self._ensemble.models)
        return self._ensemble.scaling is not None or all(each)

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
                "These scores are not calibrated. Those of model=propose_rank are, and "
                "`python -m mwpsolver.evaluate calibrate=true` calibrates any run."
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

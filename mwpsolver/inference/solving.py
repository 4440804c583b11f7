"""Solving new text with saved runs."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path

from mwpsolver.data.batching import within_budget
from mwpsolver.evaluation.solutions import Solution, best_of
from mwpsolver.inference.loading import Ensemble
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, ProblemError
from mwpsolver.support.garbage import collector_paused

log = logging.getLogger(__name__)

_FIRST_WINDOW, _WINDOW = 64, 1024
"""How many texts are read ahead and sorted by length. Few at first, for an early first answer."""


class Run:
    """A trained solver. Several runs, and the models of a run's folds, answer together."""

    def __init__(
        self, path: str | os.PathLike[str], *others: str | os.PathLike[str], int8: bool = False
    ) -> None:
        self._ensemble = Ensemble.open([Path(run) for run in (path, *others)])
        self._has_warned = False
        for model in self._ensemble.models:
            model.prepare_for_new_text()
        if int8 and not sum(model.use_int8() for model in self._ensemble.models):
            raise ConfigError("int8 is for a transformer's layers, and this run has none")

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
        return self._solve([self._problem(text)], top_k, min_confidence)[0]

    def solve_many(
        self, texts: Iterable[str], top_k: int = 3, min_confidence: float = 0.0
    ) -> Iterator[Solution]:
        """A solution for each text, in order and lazily. A bad text's has only a `reason`."""
        if isinstance(texts, str | bytes):
            raise ProblemError("solve_many takes several texts; for one, use solve")
        self._check(top_k, min_confidence)
        remaining = iter(texts)
        sizes = chain([_FIRST_WINDOW], repeat(_WINDOW))
        windows = iter(lambda: list(islice(remaining, next(sizes))), [])
        return chain.from_iterable(
            self._solve_window(window, top_k, min_confidence) for window in windows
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

    def _solve_window(self, texts: list[str], top_k: int, least: float) -> list[Solution]:
        problems, solutions = {}, {}
        for at, text in enumerate(texts):
            try:
                problems[at] = self._problem(text)
            except ProblemError as error:
                solutions[at] = Solution(text if isinstance(text, str) else "", reason=str(error))
        lengths = {at: len(problem.tokens) for at, problem in problems.items()}
        for places in within_budget(sorted(lengths, key=lengths.__getitem__), lengths.__getitem__):
            solved = self._solve_or_refuse([problems[at] for at in places], top_k, least)
            solutions.update(zip(places, solved, strict=True))
        return [solutions[at] for at in range(len(texts))]

    def _solve_or_refuse(
        self, problems: Sequence[Problem], top_k: int, least: float
    ) -> list[Solution]:
        """Halves a batch until each bad text is alone, whichever layer it is that objects."""
        try:
            return self._solve(problems, top_k, least)
        except ProblemError as error:
            if len(problems) == 1:
                return [Solution(problems[0].text, reason=str(error))]
        halves = problems[: len(problems) // 2], problems[len(problems) // 2 :]
        return [one for half in halves for one in self._solve_or_refuse(half, top_k, least)]

    @collector_paused()
    def _solve(self, problems: Sequence[Problem], top_k: int, least: float) -> list[Solution]:
        rankings = map(self._ensemble.combine, self._ensemble.options(problems))
        return [best_of(*pair, top_k, least) for pair in zip(problems, rankings, strict=True)]

    def _problem(self, text: str) -> Problem:
        if not isinstance(text, str):  # None or NaN, from an empty cell of a data frame
            raise ProblemError(f"the text is missing: {text!r} is not a string")
        problem = Problem.from_text(text)
        if not problem.quantities:
            raise ProblemError("the text has no numbers")
        for model in self._ensemble.models:
            model.check_language(text)
        return problem

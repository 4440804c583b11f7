"""Solving new text with saved runs."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, repeat
from pathlib import Path

import torch

from mwpsolver.data.batching import in_batches
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.evaluation.written_maths import solve_written_maths
from mwpsolver.inference.loading import Ensemble, available_device
from mwpsolver.problems.ambiguity import ambiguity_of
from mwpsolver.problems.languages.detection import language_of
from mwpsolver.problems.languages.english.requests import asks_something
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, ProblemError
from mwpsolver.support.garbage import collector_paused

log = logging.getLogger(__name__)

_FIRST_WINDOW, _WINDOW = 64, 1024
"""How many texts are read ahead and sorted by length. Few at first, for an early first answer."""


class Run:
    """A trained solver for new text. `mwpsolver.load` makes one, and explains the arguments."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *others: str | os.PathLike[str],
        int8: bool = False,
        device: str | torch.device = "cpu",
    ) -> None:
        place = available_device(device)
        if int8 and place.type != "cpu":
            raise ConfigError(f"int8 runs on the CPU only, and not on {place}")
        self._ensemble = Ensemble.open([Path(run) for run in (path, *others)]).to(place)
        self._has_warned = False
        for model in self._ensemble.models:
            model.prepare_for_new_text()
        if int8 and not sum(model.use_int8() for model in self._ensemble.models):
            raise ConfigError("int8 is for a transformer's layers, and this run has none")

    @property
    def is_calibrated(self) -> bool:
        """Whether the scores were fitted to the chance of being right on validation problems.

        The mean of several models' calibrated scores tends to be too low. `evaluate calibrate=true`
        calibrates that mean itself.
        """
        each = (model.solver.is_calibrated for model in self._ensemble.models)
        return self._ensemble.scaling is not None or all(each)

    def solve(self, text: str, top_k: int = 3, min_confidence: float = 0.0) -> Solution:
        """Solve one problem.

        Maths that the text writes out, as in "What is 7 - 2?", is worked exactly, without a model.

        Args:
            text: The problem.
            top_k: How many answers to give: the best, and `top_k - 1` alternatives.
            min_confidence: Below this score there is no answer, and the best equation is the
                first alternative.

        Raises:
            MwpError: The text is empty, too long or without numbers, has a number that is
                ambiguous, asks no question, or is in a language that the model was not trained on.
        """
        self._check_options(top_k, min_confidence)
        problem = self._read(text)
        if isinstance(problem, Solution):
            return problem
        with collector_paused():
            return self._ensemble.solve_problems([problem], top_k, min_confidence)[0]

    def solve_many(
        self, texts: Iterable[str], top_k: int = 3, min_confidence: float = 0.0
    ) -> Iterator[Solution]:
        """Solve many problems in batches, and yield their solutions in order, as they are needed.

        The arguments are those of `solve`. A text that `solve` would refuse gets a solution that
        has only a `reason`.
        """
        if isinstance(texts, str | bytes):
            raise ProblemError("solve_many takes several texts; for one, use solve")
        self._check_options(top_k, min_confidence)
        remaining = iter(texts)
        sizes = chain([_FIRST_WINDOW], repeat(_WINDOW))
        windows = iter(lambda: list(islice(remaining, next(sizes))), [])
        return chain.from_iterable(
            self._solve_window(window, top_k, min_confidence) for window in windows
        )

    def _check_options(self, top_k: int, min_confidence: float) -> None:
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

    def _solve_window(self, texts: list[str], top_k: int, min_confidence: float) -> list[Solution]:
        """Solve the texts that have been read ahead. A bad one gets the reason as its solution."""
        problems, solutions = {}, {}
        for index, text in enumerate(texts):
            try:
                read = self._read(text)
            except ProblemError as error:
                read = Solution(text if isinstance(text, str) else "", reason=str(error))
            if isinstance(read, Solution):
                solutions[index] = read
            else:
                problems[index] = read
        solved = in_batches(
            lambda batch: self._solve_or_refuse(batch, top_k, min_confidence), [*problems.values()]
        )
        solutions.update(zip(problems, solved, strict=True))
        return [solutions[index] for index in range(len(texts))]

    @collector_paused()
    def _solve_or_refuse(
        self, batch: Sequence[Problem], top_k: int, min_confidence: float
    ) -> list[Solution]:
        """Solve a batch. If a layer refuses a text, halve the batch until that text is alone."""
        try:
            return self._ensemble.solve_problems(batch, top_k, min_confidence)
        except ProblemError as error:
            if len(batch) == 1:
                return [Solution(batch[0].text, reason=str(error))]
        halves = batch[: len(batch) // 2], batch[len(batch) // 2 :]
        return [
            one for half in halves for one in self._solve_or_refuse(half, top_k, min_confidence)
        ]

    def _read(self, text: str) -> Problem | Solution:
        """Make the problem for the models, or refuse a text that they cannot solve.

        A text that writes out its maths needs no model, and gives its solution at once.
        """
        if not isinstance(text, str):  # None or NaN, from an empty cell of a data frame
            raise ProblemError(f"the text is missing: {text!r} is not a string")
        problem = Problem.from_text(text)
        if worked := solve_written_maths(problem.statement.text):
            return replace(worked, text=text)
        if not problem.quantities:
            raise ProblemError("the text has no numbers")
        language = language_of(problem.statement.text)
        for model in self._ensemble.models:
            model.check_language(language)
        if ambiguity := ambiguity_of(problem):
            raise ProblemError(ambiguity)
        # Cleaning drops a closing "Solve." or a blank, which may be all that asks.
        if language == "English" and not any(map(asks_something, (problem.statement.text, text))):
            raise ProblemError("the text asks no question")
        return problem

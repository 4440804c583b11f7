"""Retrieval for problems with a near neighbour, generation for the rest (Wang et al. 2017).

A neighbour is a similar training problem. A template is an equation with slots in place of the
text's numbers, such as `x=#0-#1`.
"""

import logging
import random
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from mwpsolver.evaluation.solutions import Guess, RankedAnswer
from mwpsolver.models.solver import Solver
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.ranges import NonNegative
from mwpsolver.support.registry import Spec, build_part

log = logging.getLogger(__name__)

_NEVER_RETRIEVE = 1.0
"""A threshold that no similarity exceeds."""
_THRESHOLD_STEPS = 50


class _Pair(NamedTuple):
    """The generator's example or batch, and the problems themselves for the retriever."""

    generator: Any
    problems: tuple[Problem, ...]


class Hybrid(Solver[_Pair, _Pair]):
    """Takes the nearest neighbour's template if it is similar enough, and otherwise generates one.

    Only the generator takes gradient steps.

    Args:
        embeddings: The settings of the word embeddings.
        canonical: Whether templates with the same meaning are one class.
        retriever: The settings of a `Retriever`.
        generator: The settings of a `Generator`.
        threshold: The similarity above which the retriever answers. With None it is chosen on the
            validation set, after training.
    """

    def __init__(
        self,
        embeddings: Spec,
        canonical: bool,
        retriever: Spec,
        generator: Spec,
        threshold: NonNegative | None,
    ) -> None:
        super().__init__(generator["optimization"])
        self.retriever = build_part("model", retriever, embeddings=embeddings, canonical=canonical)
        self.generator = build_part("model", generator, embeddings=embeddings, canonical=canonical)
        self.needs_validation = threshold is None
        start = _NEVER_RETRIEVE if threshold is None else threshold
        self.register_buffer("threshold", torch.tensor(start))

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather the generator's vocabulary and templates, which the retriever uses too."""
        return self.generator.survey(train)

    def build(self, tables: Tables) -> None:
        """Build the retriever and the generator from the same `tables`."""
        self.retriever.build_once(tables)
        self.generator.build_once(tables)

    def before_training(self, train: Sequence[Problem]) -> None:
        """Let the retriever index the training problems."""
        self.retriever.before_training(train)

    def after_training(self, valid: Sequence[Problem]) -> None:
        """Choose the threshold with the best validation accuracy, unless one was given."""
        if not self.needs_validation:
            return
        guesses = zip(valid, self.retriever.guess(valid), self.generator.guess(valid), strict=True)
        # Each problem's best similarity, and 1 if retrieving helps it, -1 if it hurts, or 0.
        gains = [
            (near[0].score, _is_right(problem, near + written) - _is_right(problem, written))
            for problem, near, written in guesses
        ]
        # Of equally good thresholds the highest wins, which retrieves the least.
        thresholds = [step / _THRESHOLD_STEPS for step in range(_THRESHOLD_STEPS, -1, -1)]
        best = max(thresholds, key=lambda bar: sum(gain for score, gain in gains if score > bar))
        self.get_buffer("threshold").fill_(best)
        log.info("Retrieving above a similarity of %.2f, chosen on validation", best)

    def featurize(self, problems: Sequence[Problem]) -> list[_Pair]:
        """Pair the generator's example for each problem with the problem itself."""
        pairs = zip(self.generator.featurize(problems), problems, strict=True)
        return [_Pair(example, (problem,)) for example, problem in pairs]

    def plan(self, examples: Sequence[_Pair], rng: random.Random) -> list[list[_Pair]]:
        """Draw the generator's batches. They hold no problems, since training never retrieves."""
        batches = self.generator.plan([example.generator for example in examples], rng)
        return [[_Pair(example, ()) for example in batch] for batch in batches]

    def collate(self, examples: Sequence[_Pair]) -> _Pair:
        """Collate the generator's examples, and keep their problems for the retriever."""
        problems = tuple(problem for example in examples for problem in example.problems)
        return _Pair(self.generator.collate([example.generator for example in examples]), problems)

    def loss(self, batch: _Pair) -> Tensor:
        """Compute the generator's loss."""
        return self.generator.loss(batch.generator)

    def rank(self, batch: _Pair) -> list[list[Guess]]:
        """Return the generated guesses, led by the retrieved if the first beats the threshold."""
        threshold = round(float(self.get_buffer("threshold")), 6)  # it is single precision
        generated = self.generator.rank(batch.generator)
        if threshold >= _NEVER_RETRIEVE:
            return generated
        return [
            [*near, *written] if near[0].score > threshold else written
            for near, written in zip(self.retriever.rank(batch.problems), generated, strict=True)
        ]

    def can_reach(self, problem: Problem, ranking: Sequence[RankedAnswer]) -> bool:
        """Tell whether the retriever or the generator could give the problem's gold template."""
        return any(part.can_reach(problem, ranking) for part in (self.retriever, self.generator))


def _is_right(problem: Problem, guesses: Iterable[Guess]) -> bool:
    """Tell whether the first guess that has a solution gives the labelled answer."""
    first = next(filter(None, (problem.solution_of(guess.template) for guess in guesses)), ())
    return problem.answer is not None and problem.answer.matches(first)

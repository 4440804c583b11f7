"""Retrieval for problems with a near neighbour, generation for the rest (Wang et al. 2017)."""

import logging
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from mwpsolver.corpora.splits import Split
from mwpsolver.models.retrievers import Retriever
from mwpsolver.models.solver import Guess, Solver, answers_right
from mwpsolver.problems.problem import Problem

log = logging.getLogger(__name__)

_NEVER_RETRIEVE = 1.0


class _Pair(NamedTuple):
    """The generator's example or batch, and the problems themselves for the retriever."""

    generator: Any
    problems: tuple[Problem, ...]


class Hybrid(Solver[_Pair, _Pair]):
    """Training is the generator's. The threshold is chosen after it, unless one is given."""

    def __init__(
        self, retriever: Retriever, generator: Solver[Any, Any], threshold: float | None
    ) -> None:
        super().__init__()
        self.retriever, self.generator, self.optimization = (
            retriever,
            generator,
            generator.optimization,
        )
        self.needs_validation = threshold is None
        start = _NEVER_RETRIEVE if threshold is None else threshold
        self.register_buffer("threshold", torch.tensor(start, dtype=torch.float64))

    def before_training(self, train: Sequence[Problem]) -> None:
        self.retriever.before_training(train)

    def after_training(self, split: Split) -> None:
        if not self.needs_validation:
            return
        gains = [
            (near[0].score, answers_right(it, [*near, *written]) - answers_right(it, written))
            for it, near, written in zip(
                split.valid,
                self.retriever.guess(split.valid),
                self.generator.guess(split.valid),
                strict=True,
            )
        ]
        # Of equally good thresholds the highest wins, which retrieves the least.
        steps = [step / 50 for step in range(50, -1, -1)]
        best = max(steps, key=lambda step: sum(gain for score, gain in gains if score > step))
        self.get_buffer("threshold").fill_(best)
        log.info("Retrieving above a similarity of %.2f, chosen on validation", best)

    def encode(self, problems: Sequence[Problem]) -> list[_Pair]:
        examples = self.generator.encode(problems)
        return [_Pair(example, (it,)) for example, it in zip(examples, problems, strict=True)]

    def plan(self, examples: Sequence[_Pair], rng: random.Random) -> list[list[_Pair]]:
        batches = self.generator.plan([example.generator for example in examples], rng)
        return [[_Pair(example, ()) for example in batch] for batch in batches]

    def collate(self, examples: Sequence[_Pair]) -> _Pair:
        problems = tuple(problem for example in examples for problem in example.problems)
        return _Pair(self.generator.collate([example.generator for example in examples]), problems)

    def loss(self, batch: _Pair) -> Tensor:
        return self.generator.loss(batch.generator)

    def rank(self, batch: _Pair) -> list[list[Guess]]:
        threshold, generated = (
            float(self.get_buffer("threshold")),
            self.generator.rank(batch.generator),
        )
        if threshold >= _NEVER_RETRIEVE:
            return generated
        return [
            [*near, *written] if near[0].score > threshold else written
            for near, written in zip(self.retriever.rank(batch.problems), generated, strict=True)
        ]

    def can_reach(self, problem: Problem) -> bool:
        return self.retriever.can_reach(problem) or self.generator.can_reach(problem)

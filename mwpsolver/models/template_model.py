"""What classifiers and generators share: a text comes in, and its template is the target."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mwpsolver.data.batching import bucketed
from mwpsolver.equations.templates import TemplateTable
from mwpsolver.equations.tree import Node
from mwpsolver.models.learner import Optimization
from mwpsolver.models.solver import Solver
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.text import Text, TextBatch, TextInput, collate_texts, pad
from mwpsolver.problems.problem import Problem

NO_TARGET = -1


class TemplateExample(NamedTuple):
    text: Text
    target: NDArray[np.int64]
    """[step]; empty when the model cannot give the gold template, or there is none."""


class TemplateBatch(NamedTuple):
    text: TextBatch
    targets: Tensor
    """[problem, step], padded with `NO_TARGET`."""


class TemplateModel(Solver[TemplateExample, TemplateBatch]):
    def __init__(
        self,
        embeddings: Embeddings,
        templates: TemplateTable,
        optimization: Optimization,
        dropout: float,
    ) -> None:
        super().__init__()
        self.templates, self.optimization = templates, optimization
        self.input = TextInput(embeddings, dropout)

    @abstractmethod
    def target(self, template: Node) -> list[int] | None:
        """The outputs that give this template, if any do."""

    def _target_of(self, problem: Problem) -> list[int]:
        gold = spelling_of(problem, self.templates)
        return (gold and self.target(gold)) or []

    def encode(self, problems: Sequence[Problem]) -> list[TemplateExample]:
        targets = [np.array(self._target_of(problem), np.int64) for problem in problems]
        return list(map(TemplateExample, self.input.encode(problems), targets))

    def plan(
        self, examples: Sequence[TemplateExample], rng: random.Random
    ) -> list[Sequence[TemplateExample]]:
        assert self.optimization is not None
        usable = [example for example in examples if len(example.target)]
        return bucketed(usable, self.optimization.batch_size, lambda it: len(it.text.marks), rng)

    def collate(self, examples: Sequence[TemplateExample]) -> TemplateBatch:
        targets = collate_targets([example.target for example in examples])
        return TemplateBatch(collate_texts([example.text for example in examples]), targets)

    def can_reach(self, problem: Problem) -> bool:
        return bool(self._target_of(problem))


def spelling_of(problem: Problem, templates: TemplateTable) -> Node | None:
    """The gold template as its class is written."""
    index = templates.index(problem.template)
    if index is None:
        return problem.template
    # A class's spelling may name a slot that cancels out, and that this problem lacks.
    return templates[index] if templates.numbers_needed[index] <= len(problem.quantities) else None


def collate_targets(targets: Sequence[NDArray[np.int64]]) -> Tensor:
    return torch.from_numpy(pad([target - NO_TARGET for target in targets])) + NO_TARGET


def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """The mean over the [...] targets that exist, of logits [..., class]; zero if none does."""
    total = torch.nn.functional.cross_entropy(
        logits.flatten(0, -2), targets.flatten(), ignore_index=NO_TARGET, reduction="sum"
    )
    return total / (targets != NO_TARGET).sum().clamp(min=1)

"""Answer and equation accuracy, as torchmetrics."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torchmetrics import Metric

from mwpsolver.evaluation.scoring import has_right_answer, has_right_equation
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.problems.problem import Problem

__all__ = ["AnswerAccuracy", "EquationAccuracy"]


class _Accuracy(Metric):
    """The share of solutions for which `is_right` holds."""

    higher_is_better = True
    is_differentiable = False
    full_state_update = False
    right: Tensor
    total: Tensor

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_state("right", torch.tensor(0), dist_reduce_fx="sum")
        self.add_state("total", torch.tensor(0), dist_reduce_fx="sum")

    @abstractmethod
    def is_right(self, problem: Problem, solution: Solution) -> bool:
        """Tell whether a solution counts as right for a labelled problem."""

    def update(self, solutions: Sequence[Solution], problems: Sequence[Problem]) -> None:
        """Count a batch of solutions, each against the labelled problem at the same place."""
        pairs = zip(problems, solutions, strict=True)
        self.right += sum(self.is_right(problem, solution) for problem, solution in pairs)
        self.total += len(problems)

    def compute(self) -> Tensor:
        return self.right / self.total


class AnswerAccuracy(_Accuracy):
    """The share of solutions whose value matches the labelled answer."""

    def is_right(self, problem: Problem, solution: Solution) -> bool:
        return has_right_answer(problem, solution)


class EquationAccuracy(_Accuracy):
    """The share that is also the same function of the text's numbers as the gold equation."""

    def is_right(self, problem: Problem, solution: Solution) -> bool:
        return has_right_equation(problem, solution)

"""Answer and equation accuracy, as torchmetrics."""

from collections.abc import Sequence

import torch
from torchmetrics import MeanMetric

from mwpsolver.evaluation.scoring import has_right_answer, has_right_equation
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.problems.problem import Problem

__all__ = ["AnswerAccuracy", "EquationAccuracy"]


class AnswerAccuracy(MeanMetric):
    """The share of solutions whose value matches the labelled answer."""

    higher_is_better = True  # type: ignore[assignment]
    _is_right = staticmethod(has_right_answer)

    def update(self, solutions: Sequence[Solution], problems: Sequence[Problem]) -> None:  # type: ignore[override]
        """Count a batch of solutions, each against the labelled problem at the same place."""
        verdicts = [self._is_right(*pair) for pair in zip(problems, solutions, strict=True)]
        super().update(torch.tensor(verdicts, dtype=torch.float32, device=self.device))


class EquationAccuracy(AnswerAccuracy):
    """The share of solutions that have the right answer and the right equation.

    An equation is right if it is the same function of the text's numbers as the gold equation.
    """

    _is_right = staticmethod(has_right_equation)

"""Turning any solver's or ensemble's scores into chances of being right (Platt scaling)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

from mwpsolver.evaluation.solutions import Option

_EDGE = 1e-6
_PULL_TO_IDENTITY = 0.5  # a few dozen problems, all right, must not make every answer certain


class Scaling(NamedTuple):
    slope: float
    intercept: float

    @classmethod
    def fit(cls, scores: Sequence[float], right: Sequence[bool]) -> "Scaling":
        """From the best answer of each validation problem. The order of answers is kept."""
        logits, signs = logit(np.clip(scores, _EDGE, 1 - _EDGE)), np.where(right, 1, -1)

        def loss(weights: np.ndarray) -> float:
            surprise = -log_expit(signs * (weights[0] * logits + weights[1])).sum()
            return surprise + _PULL_TO_IDENTITY * np.square(weights - (1, 0)).sum()

        return cls(*minimize(loss, (1, 0), bounds=[(0.01, None), (None, None)]).x.tolist())

    def __call__(self, ranking: Sequence[Option]) -> list[Option]:
        logits = logit(np.clip([option.score for option in ranking], _EDGE, 1 - _EDGE))
        chances = expit(self.slope * logits + self.intercept).tolist()
        pairs = zip(ranking, chances, strict=True)
        return [option._replace(score=chance) for option, chance in pairs]

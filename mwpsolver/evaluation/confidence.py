"""Turning any solver's or ensemble's scores into chances of being right (Platt scaling)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

from mwpsolver.evaluation.solutions import Ranking

_EDGE = 1e-6
_PULL_TO_IDENTITY = 0.5  # a few dozen problems, all right, must not make every answer certain


class Scaling(NamedTuple):
    """Maps a score s to the chance sigmoid(slope * logit(s) + intercept) (Platt, 1999)."""

    slope: float
    intercept: float

    @classmethod
    def fit(cls, scores: Sequence[float], right: Sequence[bool]) -> "Scaling":
        """Fit to the score of each validation problem's best answer, and whether it is right."""
        logits, signs = logit(np.clip(scores, _EDGE, 1 - _EDGE)), np.where(right, 1, -1)

        def loss(weights: np.ndarray) -> float:
            negative_log_likelihood = -log_expit(signs * (weights[0] * logits + weights[1])).sum()
            return negative_log_likelihood + _PULL_TO_IDENTITY * np.square(weights - (1, 0)).sum()

        return cls(*minimize(loss, (1, 0), bounds=[(0.01, None), (None, None)]).x.tolist())

    def __call__(self, ranking: Ranking) -> Ranking:
        """Return the ranking with calibrated scores. Its order stays."""
        logits = logit(np.clip([ranked.score for ranked in ranking], _EDGE, 1 - _EDGE))
        chances = expit(self.slope * logits + self.intercept).tolist()
        pairs = zip(ranking, chances, strict=True)
        return [ranked._replace(score=chance) for ranked, chance in pairs]

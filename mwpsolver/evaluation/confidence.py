"""Turning any solver's or ensemble's scores into chances of being right (Platt scaling)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy  # it loads its submodules when they are first used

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
        logits, signs = _logits(scores), np.where(right, 1, -1)

        def loss(weights: np.ndarray) -> float:
            log_likelihoods = scipy.special.log_expit(signs * (weights[0] * logits + weights[1]))
            return -log_likelihoods.sum() + _PULL_TO_IDENTITY * np.square(weights - (1, 0)).sum()

        fitted = scipy.optimize.minimize(loss, (1, 0), bounds=[(0.01, None), (None, None)])
        return cls(*fitted.x.tolist())

    def __call__(self, ranking: Ranking) -> Ranking:
        """Return the ranking with calibrated scores. Its order stays."""
        logits = _logits([ranked.score for ranked in ranking])
        chances = scipy.special.expit(self.slope * logits + self.intercept).tolist()
        pairs = zip(ranking, chances, strict=True)
        return [ranked._replace(score=chance) for ranked, chance in pairs]


def _logits(scores: Sequence[float]) -> np.ndarray:
    return scipy.special.logit(np.clip(scores, _EDGE, 1 - _EDGE))

"""What speaks for each answer: the scorer, the decoder and the neighbours."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor

from mwpsolver.equations.solver import Values
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.nn.scorers.candidates import Candidate, CandidatePool

PRIOR = (0.6, 0.4, 1.0, -2.0)
"""The weights of the three kinds of evidence before calibration, and the logit of "none"."""
_LEAST_SCORED, _LEAST_WRITTEN = 1e-9, 1e-3


@dataclass
class Evidence:
    best: Candidate
    """Of those with this answer, the one that the scorer prefers."""
    scored: float = 0.0
    written: float = 0.0
    similarity: float = 0.0


def weigh(
    pool: CandidatePool,
    scored: Iterable[tuple[Candidate, float]],
    written: Iterable[Guess],
    recalled: Iterable[Guess],
) -> list[Evidence]:
    """Probabilities add up over the equations with one answer."""
    answers: dict[Values, Evidence] = {}
    for candidate, chance in sorted(scored, key=lambda pair: -pair[1]):
        answers.setdefault(candidate.answer, Evidence(candidate)).scored += chance
    for guess in written:
        if solved := pool.solve(guess.template):
            answers[solved.answer].written += guess.score
    for guess in recalled:
        if solved := pool.solve(guess.template):
            answers[solved.answer].similarity = max(answers[solved.answer].similarity, guess.score)
    return list(answers.values())


def as_tensor(answers: list[Evidence], has_decoder: bool) -> Tensor:
    """-> [answer, kind of evidence]"""
    rows = [
        (
            math.log(answer.scored + _LEAST_SCORED),
            math.log(answer.written + _LEAST_WRITTEN) * has_decoder,
            answer.similarity**2,  # only a near neighbour says much
        )
        for answer in answers
    ]
    return torch.tensor(rows, dtype=torch.float64).reshape(-1, len(PRIOR) - 1)

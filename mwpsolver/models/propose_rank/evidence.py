"""What speaks for each answer: the scorer, the decoders and the neighbours."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from mwpsolver.equations.solver import Values
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.nn.scorers.candidates import Candidate, CandidatePool

_LEAST_SCORED, _LEAST_WRITTEN = 1e-9, 1e-3


@dataclass
class Evidence:
    best: Candidate
    """Of those with this answer, the one that the scorer prefers."""
    written: list[float]
    """By each decoder."""
    scored: float = 0.0
    similarity: float = 0.0


def prior(scorer_share: float, decoders: int) -> list[float]:
    """The weights of the kinds of evidence before calibration, and the logit of "none"."""
    columns = max(decoders, 1)
    return [scorer_share, *[(1 - scorer_share) / columns] * columns, 1.0, -2.0]


def weigh(
    pool: CandidatePool,
    scored: Iterable[tuple[Candidate, float]],
    beams: Sequence[Iterable[Guess]],
    recalled: Iterable[Guess],
) -> list[Evidence]:
    """Probabilities add up over the equations with one answer."""
    answers: dict[Values, Evidence] = {}
    for candidate, chance in sorted(scored, key=lambda pair: -pair[1]):
        first = Evidence(candidate, [0.0] * len(beams))
        answers.setdefault(candidate.answer, first).scored += chance
    for decoder, beam in enumerate(beams):
        for guess in beam:
            if solved := pool.solve(guess.template):
                answers[solved.answer].written[decoder] += guess.score
    for guess in recalled:
        if solved := pool.solve(guess.template):
            answers[solved.answer].similarity = max(answers[solved.answer].similarity, guess.score)
    return list(answers.values())


def as_tensor(answers: list[Evidence], decoders: int) -> Tensor:
    """-> [answer, kind of evidence]"""
    rows = [
        (
            math.log(answer.scored + _LEAST_SCORED),
            *([math.log(chance + _LEAST_WRITTEN) for chance in answer.written] or [0.0]),
            answer.similarity**2,  # only a near neighbour says much
        )
        for answer in answers
    ]
    return torch.tensor(rows, dtype=torch.float64).reshape(-1, max(decoders, 1) + 2)

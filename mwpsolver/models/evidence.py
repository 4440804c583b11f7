"""What speaks for and against each answer of `propose_rank`, as rows for `Calibration` to weigh.

Every row starts with the proposers' support for the answer:

    log(the scorer's probability), log(each decoder's probability), (a neighbour's similarity)²

With the setting `doubts`, the columns of `_doubts` follow.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor

from mwpsolver.candidates.features import shape_of
from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Operation, decimal_places, walk
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.nn.scorers.candidate_pool import Candidate, CandidatePool
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.times_of_day import time_of_day

_SCORER_FLOOR, _DECODER_FLOOR = 1e-9, 1e-3
"""These are added to a probability, so that its logarithm is finite."""


class TextDoubts(NamedTuple):
    """What the network finds doubtful in a text, whatever the answer."""

    novelty: float
    """How unlike the training texts it is. See `Novelty`."""
    no_answer: float
    """The probability that it has no answer."""


class _AnswerDoubts(NamedTuple):
    """What a person would check in an answer. The defaults are the weights before fitting."""

    is_disputed: float = -0.5
    leaves_a_number: float = -0.3
    leaves_two_numbers: float = -0.3
    is_negative: float = -1.0
    splits_a_counted_thing: float = -1.0
    has_endless_decimals: float = -0.5
    log_operations: float = -0.2
    novelty: float = -1.0
    log_no_answer: float = -0.2


def prior_weights(scorer_share: float, decoders: int, doubts: bool) -> list[float]:
    """Return the weights that `Calibration` starts from.

    There is one for each column of the evidence, and last the logit of "none is right".

    Args:
        scorer_share: The scorer's weight. The decoders share the rest equally.
        decoders: How many decoders the model has.
        doubts: Whether the evidence has the columns of `_doubts`.
    """
    columns = max(decoders, 1)
    support = [scorer_share, *[(1 - scorer_share) / columns] * columns, 1.0]
    if not doubts:
        return [*support, -2.0]
    return [*support, *[0.2] * (1 + decoders), *_AnswerDoubts(), 0.0]


def collect_evidence(
    pool: CandidatePool,
    scored: Iterable[tuple[Candidate, float]],
    beams: Sequence[Iterable[Guess]],
    retrieved: Iterable[Guess],
    text_doubts: TextDoubts | None,
) -> tuple[list[Candidate], Tensor]:
    """Group a problem's candidates by their answer, and collect the evidence for each answer.

    Probabilities add up over the equations with that answer. Without decoders, their column is 0.

    Args:
        pool: The problem's pool, which solves the guesses.
        scored: Each candidate with the scorer's probability.
        beams: Each decoder's guesses.
        retrieved: The guesses from similar training problems, scored by their similarity.
        text_doubts: None, unless the evidence is to have the columns of `_doubts`.

    Returns:
        For each answer the candidate that the scorer prefers, and the evidence [answer, column].
    """
    best: dict[Values, Candidate] = {}
    by_scorer: dict[Values, float] = defaultdict(float)
    for candidate, probability in sorted(scored, key=lambda pair: -pair[1]):
        best.setdefault(candidate.answer, candidate)
        by_scorer[candidate.answer] += probability
    by_decoder = [
        {answer: sum(scores) for answer, scores in _scores_by_answer(pool, beam).items()}
        for beam in beams
    ]
    similarities = _scores_by_answer(pool, retrieved)
    rows = []
    for answer, candidate in best.items():
        decoders = [math.log(votes.get(answer, 0) + _DECODER_FLOOR) for votes in by_decoder]
        nearness = max(similarities[answer], default=0.0) ** 2  # only a near neighbour says much
        rows.append([math.log(by_scorer[answer] + _SCORER_FLOOR), *(decoders or [0.0]), nearness])
        if text_doubts:
            rows[-1] += _doubts(pool.problem, candidate, [by_scorer, *by_decoder], text_doubts)
    columns = len(prior_weights(0, len(beams), text_doubts is not None)) - 1
    return list(best.values()), torch.tensor(rows, dtype=torch.float64).reshape(-1, columns)


def _scores_by_answer(pool: CandidatePool, guesses: Iterable[Guess]) -> dict[Values, list[float]]:
    """Group the guesses' scores by the answer that each gives. Unsolvable ones are left out."""
    scores = defaultdict(list)
    for guess in guesses:
        if candidate := pool.solve(guess.template):
            scores[candidate.answer].append(guess.score)
    return scores


def _doubts(
    problem: Problem, candidate: Candidate, voters: Sequence[dict[Values, float]], text: TextDoubts
) -> list[float]:
    """Return each voter's certainty of the candidate's answer, and then its `_AnswerDoubts`.

    Certainty is `-log(1 - probability)`, which tells 0.999 from 0.95 as a plain logarithm cannot.

    Args:
        problem: The problem that the candidate answers.
        candidate: The best candidate with this answer.
        voters: The probabilities that the scorer and each decoder give the answers.
        text: What is doubtful in the text itself.
    """
    answer, used = candidate.answer, shape_of(candidate.spelling).slots
    certainties = [-math.log(1 - min(votes.get(answer, 0), 1) + _DECODER_FLOOR) for votes in voters]
    quantities = enumerate(problem.quantities)
    unused = sum(slot not in used and quantity.form != "word" for slot, quantity in quantities)
    counts_whole_things = ("how", "many") in pairwise(problem.words()) and all(
        value.denominator == 1 for value in problem.values
    )
    operations = sum(isinstance(node, Operation) for node in walk(candidate.spelling))
    doubts = _AnswerDoubts(
        is_disputed=any(votes.get(answer, 0) < max(votes.values(), default=1) for votes in voters),
        leaves_a_number=unused > 0,
        leaves_two_numbers=unused > 1,
        is_negative=min(answer) < 0 and not time_of_day(problem, candidate.template),
        splits_a_counted_thing=counts_whole_things and any(value % 1 for value in answer),
        has_endless_decimals=None in map(decimal_places, answer),
        log_operations=math.log(max(operations, 1)),
        novelty=text.novelty,
        log_no_answer=math.log(text.no_answer + _DECODER_FLOOR),
    )
    return [*certainties, *doubts]

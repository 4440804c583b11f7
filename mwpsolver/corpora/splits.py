"""Cutting a data set into training, validation and test parts."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError


@dataclass(frozen=True)
class Split:
    """The training, validation and test parts of one fold. Any of them may be empty."""

    train: Sequence[Problem]
    valid: Sequence[Problem]
    test: Sequence[Problem]


def hold_out(
    problems: Sequence[Problem], fraction: float, seed: int
) -> tuple[list[Problem], list[Problem]]:
    """Set a random sample of the problems aside.

    Args:
        problems: The problems to draw from.
        fraction: The share to set aside, below 1. If it is above 0 and there are two or more
            problems, at least one is set aside and at least one remains.
        seed: Decides which problems are drawn.

    Returns:
        The remaining problems and the held-out ones, both in their original order.
    """
    if not 0 <= fraction < 1:
        raise ConfigError(f"a held-out fraction must be at least 0 and below 1, not {fraction}")
    if fraction == 0 or len(problems) < 2:
        return list(problems), []
    count = min(max(1, round(len(problems) * fraction)), len(problems) - 1)
    held = random.Random(seed).sample(list(problems), count)
    return partition(problems, {problem.id for problem in held})


def partition(
    problems: Sequence[Problem], ids: Collection[str]
) -> tuple[list[Problem], list[Problem]]:
    """Return two lists: the problems whose id is not in `ids`, and those whose id is."""
    outside = [problem for problem in problems if problem.id not in ids]
    return outside, [problem for problem in problems if problem.id in ids]


def split_by_ids(
    problems: Sequence[Problem], test: Collection[str], valid: Collection[str] = ()
) -> Split:
    """Put the problems with the ids `test` and `valid` in those parts, and the rest in training."""
    rest, test_part = partition(problems, set(test))
    return Split(*partition(rest, set(valid)), test_part)


def seeded_fold(problems: Sequence[Problem], fold: int, folds: int) -> Split:
    """Deal the problems into `folds` groups with a fixed seed, and test on group number `fold`.

    `fold` counts from 0. The other groups are the training part, and the validation part is empty.
    """
    ids = [problem.id for problem in problems]
    random.Random(0).shuffle(ids)
    return split_by_ids(problems, ids[fold::folds])

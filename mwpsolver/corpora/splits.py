"""Cutting a data set into training, validation and test parts."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError


@dataclass(frozen=True)
class Split:
    train: Sequence[Problem]
    valid: Sequence[Problem]
    test: Sequence[Problem]


def hold_out(
    problems: Sequence[Problem], fraction: float, seed: int
) -> tuple[list[Problem], list[Problem]]:
    """The rest, and a seeded sample of at least one problem; both keep their order."""
    if not 0 <= fraction < 1:
        raise ConfigError(f"a held-out fraction must be at least 0 and below 1, not {fraction}")
    count = max(1, round(len(problems) * fraction)) if fraction and len(problems) > 1 else 0
    held = random.Random(seed).sample(list(problems), min(count, max(len(problems) - 1, 0)))
    return partition(problems, {problem.id for problem in held})


def partition(
    problems: Sequence[Problem], ids: Collection[str]
) -> tuple[list[Problem], list[Problem]]:
    """The problems outside `ids`, and those in it."""
    outside = [problem for problem in problems if problem.id not in ids]
    return outside, [problem for problem in problems if problem.id in ids]


def split_by_ids(
    problems: Sequence[Problem], test: Collection[str], valid: Collection[str] = ()
) -> Split:
    rest, test_part = partition(problems, set(test))
    return Split(*partition(rest, set(valid)), test_part)


def seeded_fold(problems: Sequence[Problem], fold: int, folds: int) -> Split:
    ids = [problem.id for problem in problems]
    random.Random(0).shuffle(ids)
    return split_by_ids(problems, ids[fold::folds])

"""Cutting a data set into training, validation and test parts."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass

from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, DataError

Grouping = Callable[[Problem], Hashable]
"""A function that gives the same key to problems that must be in the same part."""


@dataclass(frozen=True)
class Split:
    """The training, validation and test parts of one fold. Any of them may be empty."""

    train: Sequence[Problem]
    valid: Sequence[Problem]
    test: Sequence[Problem]


def each_alone(problem: Problem) -> Hashable:
    """Put a problem in a group of its own."""
    return problem.id


def hold_out(
    problems: Sequence[Problem], fraction: float, seed: int, group_of: Grouping = each_alone
) -> tuple[list[Problem], list[Problem]]:
    """Set a random sample of the problems aside, in whole groups.

    Args:
        problems: The problems to draw from.
        fraction: The share to set aside, below 1. If it is above 0 and there are two or more
            groups, at least one is set aside and at least one remains.
        seed: Decides which problems are drawn.
        group_of: Gives the same key to problems that must stay together.

    Returns:
        The remaining problems and the held-out ones, both in their original order.

    Raises:
        DataError: There are several problems, and all are in one group.
    """
    if not 0 <= fraction < 1:
        raise ConfigError(f"a held-out fraction must be at least 0 and below 1, not {fraction}")
    if fraction == 0 or len(problems) < 2:
        return list(problems), []
    count = min(max(1, round(len(problems) * fraction)), len(problems) - 1)
    held = _draw_groups(groups_of(problems, group_of, least=2), count, random.Random(seed))
    return partition(problems, held)


def groups_of(problems: Sequence[Problem], group_of: Grouping, least: int = 0) -> list[list[str]]:
    """List the ids in each group of problems, and raise `DataError` for under `least` groups."""
    groups = defaultdict(list)
    for problem in problems:
        groups[group_of(problem)].append(problem.id)
    if len(groups) < least:
        wordings = "one wording" if len(groups) == 1 else f"{len(groups)} wordings"
        raise DataError(
            f"{len(problems)} problems, such as {problems[0].text[:60]!r}, cannot be cut into "
            f"{least} parts: apart from their numbers they have only {wordings}, and such twins "
            "stay together. Add other problems, or let twins be parted with "
            "data.keep_twins=false, which makes the accuracy higher than on new problems."
        )
    return list(groups.values())


def _draw_groups(groups: list[list[str]], count: int, rng: random.Random) -> set[str]:
    """Draw whole groups with about `count` ids in all, and leave at least one group.

    A group of more than `count` is drawn only if all are that large. Beside such a group, at most
    half of the other problems are drawn, so that it is not all that is left to learn from.
    """
    small = [group for group in groups if len(group) <= count]
    if not small:
        smallest = min(rng.sample(groups, len(groups)), key=len)
        return set(smallest)
    if len(small) < len(groups):
        count = min(count, max(1, sum(map(len, small)) // 2))
    held: set[str] = set()
    # Each group has a problem or more, so `count` of them suffice.
    for group in rng.sample(small, min(count, len(small), len(groups) - 1)):
        comes_closer = len(held) + len(group) / 2 < count
        if comes_closer or not held:
            held.update(group)
    return held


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


def seeded_fold(
    problems: Sequence[Problem],
    fold: int,
    folds: int,
    seed: int = 0,
    group_of: Grouping = each_alone,
) -> Split:
    """Deal the problems into folds, test on one and train on the others. None is for validation.

    Args:
        problems: The problems to deal.
        fold: The fold to test on, counting from 0.
        folds: The number of folds.
        seed: Decides the order of dealing.
        group_of: Gives the same key to problems that must stay together. The largest groups are
            dealt first, each to the fold that has the fewest problems.
    """
    groups = groups_of(problems, group_of, least=min(folds, len(problems)))
    random.Random(seed).shuffle(groups)
    dealt: list[list[str]] = [[] for _ in range(folds)]
    for group in sorted(groups, key=len, reverse=True):
        min(dealt, key=len).extend(group)
    return split_by_ids(problems, dealt[fold])

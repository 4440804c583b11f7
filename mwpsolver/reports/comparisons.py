"""Comparing two systems: the problems on which they disagree, and the paired bootstrap test.

A system is a model with one choice of settings, pooled over its seeds and folds. A benchmark is a
data set with one way of splitting it. A `subset` names some of its test problems, such as `full`,
`multi` or `grade=3`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mwpsolver.reports.systems import Standing, System

_SAMPLES = 10_000
SIGNIFICANCE_LEGEND = (
    f"*, † and ‡ mark a difference at p < 0.1, 0.05 and 0.01 (two-sided paired bootstrap over "
    f"problems, {_SAMPLES:,} samples)"
)


def bootstrap_p_value(first: Mapping[str, float], second: Mapping[str, float]) -> float:
    """Test whether two systems differ, by a two-sided paired bootstrap over their shared problems.

    Args:
        first: One system's result on each problem, from 0 to 1, by id.
        second: The same for the other system.

    Returns:
        Twice the share of the samples in which the total difference is zero or has the rarer
        sign, and at most 1.
    """
    differences = np.array([first[id] - second[id] for id in first.keys() & second.keys()])
    if not len(differences):
        return 1.0
    # There are few distinct differences, so we draw how often each occurs, and not each problem.
    values, counts = np.unique(differences.round(9), return_counts=True)
    draws = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), _SAMPLES)
    totals = (draws @ values).round(6)
    return min(1.0, 2 * float(min((totals <= 0).mean(), (totals >= 0).mean())))


def p_between(first: System, second: System, subset: str = "full") -> float:
    """Compute the p-value of the difference between two systems' accuracies on a subset."""
    return bootstrap_p_value(first.right_shares(subset), second.right_shares(subset))


def significance_mark(p: float) -> str:
    """Choose the mark of `SIGNIFICANCE_LEGEND` for a p-value, or none."""
    for level, mark in ((0.01, "‡"), (0.05, "†"), (0.1, "*")):
        if p < level:
            return mark
    return ""


def disagreement(first: System, second: System, subset: str = "full") -> dict[str, Any]:
    """Find the problems of a subset that only one of two systems gets right under most seeds.

    Returns:
        The benchmark's title as `data`, the labels `first` and `second`, the lists of ids
        `only_first` and `only_second`, and the bootstrap's `p`.
    """
    of_first, of_second = first.right_shares(subset), second.right_shares(subset)
    shared = sorted(of_first.keys() & of_second.keys())
    return {
        "data": first.benchmark.title,
        "first": first.label,
        "second": second.label,
        "only_first": [id for id in shared if of_first[id] > 0.5 >= of_second[id]],
        "only_second": [id for id in shared if of_second[id] > 0.5 >= of_first[id]],
        "p": bootstrap_p_value(of_first, of_second),
    }


def solved_alone(system: System, other: System) -> float:
    """Count the problems that one system solves and another does not, as a mean over their seeds.

    The counts in the two directions differ by just as much as the numbers of right answers do.
    """
    own, theirs = system.right_shares(), other.right_shares()
    return sum(own[id] * (1 - theirs[id]) for id in sorted(own.keys() & theirs.keys()))


def baseline_of(systems: Sequence[System]) -> System:
    """Choose the system of a benchmark that the others are tested against.

    That is the one which the user chose, if it is there, and otherwise `reference_of` them.
    """
    return next((system for system in systems if system.is_baseline), reference_of(systems))


def reference_of(systems: Sequence[System]) -> System:
    """Choose the system that best stands for a benchmark.

    Among the systems with the most test problems, it is the most accurate one of
    `Standing.STANDARD` (a single model of ours, without other training data), or else the most
    accurate of them all.
    """

    def preference(system: System) -> tuple[Any, ...]:
        return len(system.ids()), system.standing is Standing.STANDARD, system.ranking_key()

    return max(systems, key=preference)

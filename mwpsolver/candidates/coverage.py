"""How good a source's candidates are (Table 4 of Zaporojets et al.)."""

import statistics
import time
from collections.abc import Sequence
from typing import Any

from mwpsolver.candidates.source import CandidateSource
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import SUBSETS, belongs, subset_of


def coverage(source: CandidateSource, problems: Sequence[Problem]) -> dict[str, Any]:
    """Per subset, the mean counts of right and wrong candidates, and the share with a right one."""
    counts, seconds = [], []
    for problem in problems:
        started = time.perf_counter()
        trees = source(problem)
        seconds.append(time.perf_counter() - started)
        right = sum(map(problem.is_solved_by, trees))
        counts.append((subset_of(problem.equation), right, len(trees) - right))
    subsets = {}
    for name in SUBSETS:
        if members := [(right, wrong) for basic, right, wrong in counts if belongs(basic, name)]:
            subsets[name] = {
                "right": statistics.fmean(right for right, _ in members),
                "wrong": statistics.fmean(wrong for _, wrong in members),
                "covered": statistics.fmean(right > 0 for right, _ in members),
            }
    return {"subsets": subsets, "median_ms": 1000 * statistics.median(seconds)}

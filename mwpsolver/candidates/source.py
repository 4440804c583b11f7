"""The base class of candidate sources, and measuring how good a source's candidates are.

A candidate is an expression over slots: `#0` is the first number of the text, `#1` the second.
"""

import random
import statistics
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, ClassVar

from mwpsolver.candidates.facts import Facts
from mwpsolver.equations.tree import ASYMMETRIC, Node, Operation
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import SUBSETS, belongs, subset_of
from mwpsolver.support.ranges import PositiveCount


class CandidateSource(ABC):
    """A source turns a problem's text into candidate expressions over its slots.

    A subclass defines `propose`. Callers call the source itself.

    Args:
        limit: How many candidates a problem gets at most.
        asymmetric: Whether to add every way of swapping the operands of `-` and `/`. This is the
            "ILP + Asym" noise of Zaporojets et al.
        facts: Rows such as `14: fortnight & day`, for constants that a text may imply. They are
            added to the built-in `Facts`.
    """

    lists_commuted_forms: ClassVar[bool] = False
    """Whether it proposes `b+a` beside `a+b`, for right and wrong candidates alike."""

    def __init__(
        self, limit: PositiveCount = 100, asymmetric: bool = False, facts: Sequence[str] = ()
    ) -> None:
        self.limit = limit
        self.asymmetric = asymmetric
        self.facts = Facts(facts)

    @abstractmethod
    def propose(self, problem: Problem) -> Iterable[Node]:
        """Propose candidates, the best first, for a problem whose labels have been removed."""

    def for_any_text(self) -> "CandidateSource":
        """Return a source that works on any text: this one, unless it covers only one data set."""
        return self

    def cache_key(self) -> object:
        """Give the plain values that decide a problem's candidates, so that they can be cached.

        The default is None, for a source that also depends on a file or on a model.
        """
        return None

    def check(self, problems: Sequence[Problem], part: str) -> None:
        """Raise an error, before any work, if it cannot serve the problems of a `part`."""
        return

    def __call__(self, problem: Problem) -> list[Node]:
        """Return at most `limit` distinct candidates for `problem`, made without its labels."""
        proposed = self.propose(problem.without_labels())
        if self.asymmetric:
            proposed = (noisy for tree in proposed for noisy in reorderings(tree, ASYMMETRIC))
        distinct: dict[Node, None] = {}
        for tree in proposed:
            distinct[tree] = None
            if len(distinct) == self.limit:
                break
        trees = list(distinct)
        if self.asymmetric:
            # An original comes before its swaps, so a model with tied scores would always pick it.
            random.Random(problem.text).shuffle(trees)
        return trees


def reorderings(tree: Node, operators: Collection[str]) -> Iterator[Node]:
    """Yield `tree`, and then every way of swapping the operands of the given `operators` in it.

    With `-` among them, `(a-b)*c` gives itself and `(b-a)*c`.
    """
    if not isinstance(tree, Operation):
        yield tree
        return
    for left in reorderings(tree.left, operators):
        for right in reorderings(tree.right, operators):
            yield Operation(tree.operator, left, right)
            if tree.operator in operators:
                yield Operation(tree.operator, right, left)


def coverage(source: CandidateSource, problems: Sequence[Problem]) -> dict[str, Any]:
    """Measure the candidates that `source` gives `problems`, as in Table 4 of Zaporojets et al.

    Returns:
        A mapping with two keys. `subsets` groups the problems by the operators of their gold
        equation, as in `single` or `multi_asym`, with `full` for all. For each group it has the
        mean numbers of `right` and `wrong` candidates, and the share of problems `covered` by a
        right one. `median_ms` is the median time that the source took for a problem.
    """
    counts, seconds = [], []
    for problem in problems:
        started = time.perf_counter()
        trees = source(problem)
        seconds.append(time.perf_counter() - started)
        right = sum(map(problem.is_solved_by, trees))
        counts.append((subset_of(problem.equation), right, len(trees) - right))
    subsets = {}
    for name in SUBSETS:
        members = [(right, wrong) for subset, right, wrong in counts if belongs(subset, name)]
        if members:
            subsets[name] = {
                "right": statistics.fmean(right for right, _ in members),
                "wrong": statistics.fmean(wrong for _, wrong in members),
                "covered": statistics.fmean(right > 0 for right, _ in members),
            }
    return {"subsets": subsets, "median_ms": 1000 * statistics.median(seconds)}

"""What every source of candidates provides, and the paper's asymmetric noise."""

import random
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import ClassVar

from mwpsolver.candidates.facts import Facts
from mwpsolver.equations.tree import ASYMMETRIC, Node, Operation
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError


class CandidateSource(ABC):
    """Turns a problem's text into at most `limit` expressions over its slots."""

    lists_commuted_forms: ClassVar[bool] = False
    """Whether it proposes `b+a` beside `a+b`, for right and wrong candidates alike."""

    def __init__(
        self, limit: int = 100, asymmetric: bool = False, facts: Sequence[str] = ()
    ) -> None:
        if limit < 1:
            raise ConfigError(f"candidates.limit must be at least 1, not {limit}")
        self.limit = limit
        self.asymmetric = asymmetric
        self.facts = Facts(facts)

    @abstractmethod
    def propose(self, problem: Problem) -> Iterable[Node]: ...

    def for_any_text(self) -> "CandidateSource":
        """This source, or what stands in for it where it covers one data set only."""
        return self

    def __call__(self, problem: Problem) -> list[Node]:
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
            # Originals come before their swaps, which would tell a model that ties which is which.
            random.Random(problem.text).shuffle(trees)
        return trees


def reorderings(tree: Node, operators: Collection[str]) -> Iterator[Node]:
    """The tree, and then every way of swapping the operands of these operators."""
    if not isinstance(tree, Operation):
        yield tree
        return
    for left in reorderings(tree.left, operators):
        for right in reorderings(tree.right, operators):
            yield Operation(tree.operator, left, right)
            if tree.operator in operators:
                yield Operation(tree.operator, right, left)

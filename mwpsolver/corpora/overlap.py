"""Finding duplicate problems, which make a test part easier than it looks."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from mwpsolver.problems.problem import Problem

KINDS = ("exact", "masked", "near")
NEAR_SIMILARITY = 0.7
"""The Jaccard similarity of masked word pairs from which two problems are near duplicates."""


class Duplicate(NamedTuple):
    problem: Problem
    original: Problem
    kind: Literal["exact", "masked", "near"]


def twin_key(problem: Problem) -> int:
    """Equal for twins: problems that differ only in numbers, case, spacing and punctuation."""
    wording = "".join(_masked(problem)).encode()
    return int.from_bytes(hashlib.blake2b(wording, digest_size=7).digest())


def without_twins(problems: Iterable[Problem], others: Iterable[Problem]) -> list[Problem]:
    """Return the problems that have no twin among `others`."""
    keys = set(map(twin_key, others))
    return [problem for problem in problems if twin_key(problem) not in keys]


def find_duplicates(
    problems: Sequence[Problem], originals: Sequence[Problem] | None = None
) -> Iterator[Duplicate]:
    """Each problem's closest kind of duplicate among `originals`, or among those before it."""
    index = _Index([*problems, *(originals or ())])
    for original in originals or ():
        index.add(original)
    for problem in problems:
        if duplicate := index.find(problem):
            yield duplicate
        if originals is None:
            index.add(problem)


def _masked(problem: Problem) -> list[str]:
    numbers = {quantity.position for quantity in problem.quantities}
    return [
        "#" if at in numbers or token[0].isdigit() else token.lower()
        for at, token in enumerate(problem.tokens)
        if at in numbers or token[0].isalnum()
    ]


def _exact(problem: Problem) -> str:
    return "".join(problem.text.lower().split())


class _Index:
    """Two sets that are similar enough share one of their rarest terms, so only those are filed."""

    def __init__(self, everything: Sequence[Problem]) -> None:
        self.frequency = Counter(term for problem in everything for term in _terms(problem))
        self.by_text: dict[str, Problem] = {}
        self.by_twin: dict[int, Problem] = {}
        self.filed: list[tuple[Problem, set[str]]] = []
        self.by_term: dict[str, list[int]] = defaultdict(list)

    def rarest(self, terms: set[str]) -> list[str]:
        count = len(terms) - math.ceil(NEAR_SIMILARITY * len(terms) - 1e-9) + 1
        return sorted(terms, key=lambda term: (self.frequency[term], term))[:count]

    def add(self, problem: Problem) -> None:
        self.by_text.setdefault(_exact(problem), problem)
        if self.by_twin.setdefault(twin_key(problem), problem) is problem:
            terms = _terms(problem)
            for term in self.rarest(terms):
                self.by_term[term].append(len(self.filed))
            self.filed.append((problem, terms))

    def find(self, problem: Problem) -> Duplicate | None:
        if original := self.by_text.get(_exact(problem)):
            return Duplicate(problem, original, "exact")
        if original := self.by_twin.get(twin_key(problem)):
            return Duplicate(problem, original, "masked")
        terms = _terms(problem)
        sharing = (at for term in self.rarest(terms) for at in self.by_term.get(term, ()))
        for at in dict.fromkeys(sharing):
            original, others = self.filed[at]
            shared = len(terms & others)
            if shared >= NEAR_SIMILARITY * (len(terms) + len(others) - shared) - 1e-9:
                return Duplicate(problem, original, "near")
        return None


def _terms(problem: Problem) -> set[str]:
    return set(map(" ".join, pairwise(_masked(problem))))

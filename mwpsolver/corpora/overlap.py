"""Finding duplicate problems, which make a test part easier than it looks."""

import hashlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from mwpsolver.problems.cleaning.edits import EditedText
from mwpsolver.problems.cleaning.numbering import MARKS, start_of_problem
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import tokenize
from mwpsolver.support.errors import ProblemError

KINDS = ("exact", "masked", "near")
NEAR_SIMILARITY = 0.7
"""The Jaccard similarity of word bigrams from which two problems are near duplicates."""


class Duplicate(NamedTuple):
    """A `problem` that repeats an `original`, and how closely.

    An `exact` duplicate differs only in case and spacing. A `masked` one, also called a twin, may
    differ in its numbers and punctuation too. A `near` one shares most of its word bigrams.
    """

    problem: Problem
    original: Problem
    kind: Literal["exact", "masked", "near"]


def twin_key(problem: Problem) -> int:
    """Hash the words of `problem`, so that twins get the same key.

    Twins are problems that differ only in numbers, case, spacing and punctuation.
    """
    wording = "".join(_masked_words(problem)).encode()
    return int.from_bytes(hashlib.blake2b(wording, digest_size=7).digest())


def has_twin(problem: Problem, stored_keys: Container[int]) -> bool:
    """Tell whether `problem` has a twin among the `twin_key`s that a checkpoint stores.

    Older checkpoints hashed a text with its markup, choices and instructions, so that is tried too.
    """
    if twin_key(problem) in stored_keys:
        return True
    if problem.cleaned is None:
        return False
    text = re.sub(rf"{MARKS}\s*\Z", "", problem.text[start_of_problem(problem.text) :])
    try:
        uncleaned = Problem(problem.id, text, *tokenize(EditedText.of(text)))
    except ProblemError:  # with the numbers of its markup it has too many, so no run had it
        return False
    return twin_key(uncleaned) in stored_keys


def without_twins(problems: Iterable[Problem], others: Iterable[Problem]) -> list[Problem]:
    """Return the problems that have no twin among `others`."""
    keys = set(map(twin_key, others))
    return [problem for problem in problems if twin_key(problem) not in keys]


def find_duplicates(
    problems: Sequence[Problem], originals: Sequence[Problem] | None = None
) -> Iterator[Duplicate]:
    """Yield a `Duplicate`, of the closest kind, for each problem that repeats another.

    Args:
        problems: The problems to look up.
        originals: The problems to look among. With None, each problem is compared with those that
            come before it in `problems`.
    """
    index = _DuplicateIndex([*problems, *(originals or ())])
    for original in originals or ():
        index.add(original)
    for problem in problems:
        if duplicate := index.find(problem):
            yield duplicate
        if originals is None:
            index.add(problem)


def _masked_words(problem: Problem) -> list[str]:
    """Drop punctuation and case, and mask numbers: `Al has 3.` gives `al`, `has` and `#`."""
    numbers = {quantity.position for quantity in problem.quantities}
    return [
        "#" if at in numbers or token[0].isdigit() else token.lower()
        for at, token in enumerate(problem.tokens)
        if at in numbers or token[0].isalnum()
    ]


def _bigrams(problem: Problem) -> set[str]:
    return set(map(" ".join, pairwise(_masked_words(problem))))


def _exact_key(problem: Problem) -> str:
    return "".join(problem.text.lower().split())


class _DuplicateIndex:
    """An index that finds a problem's duplicate without comparing it with every other problem.

    It uses prefix filtering: two sets that are similar enough must share one of their rarest
    members, so a problem is indexed and looked up under its rarest bigrams alone.
    """

    def __init__(self, everything: Sequence[Problem]) -> None:
        self.frequency = Counter(bigram for problem in everything for bigram in _bigrams(problem))
        self.by_text: dict[str, Problem] = {}
        self.by_twin_key: dict[int, Problem] = {}
        self.entries: list[tuple[Problem, set[str]]] = []
        self.entries_by_bigram: dict[str, list[int]] = defaultdict(list)

    def rarest(self, bigrams: set[str]) -> list[str]:
        """Return enough of the rarest `bigrams` that any near duplicate has one of them."""
        count = len(bigrams) - math.ceil(NEAR_SIMILARITY * len(bigrams) - 1e-9) + 1
        return sorted(bigrams, key=lambda bigram: (self.frequency[bigram], bigram))[:count]

    def add(self, problem: Problem) -> None:
        self.by_text.setdefault(_exact_key(problem), problem)
        if self.by_twin_key.setdefault(twin_key(problem), problem) is problem:  # no twin came first
            bigrams = _bigrams(problem)
            for bigram in self.rarest(bigrams):
                self.entries_by_bigram[bigram].append(len(self.entries))
            self.entries.append((problem, bigrams))

    def find(self, problem: Problem) -> Duplicate | None:
        if original := self.by_text.get(_exact_key(problem)):
            return Duplicate(problem, original, "exact")
        if original := self.by_twin_key.get(twin_key(problem)):
            return Duplicate(problem, original, "masked")
        bigrams = _bigrams(problem)
        matches = (self.entries_by_bigram.get(bigram, ()) for bigram in self.rarest(bigrams))
        for entry in dict.fromkeys(chain.from_iterable(matches)):
            original, others = self.entries[entry]
            shared = len(bigrams & others)
            if shared >= NEAR_SIMILARITY * (len(bigrams) + len(others) - shared) - 1e-9:
                return Duplicate(problem, original, "near")
        return None

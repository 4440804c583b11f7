"""Finding the exact, masked and near duplicates of problems, for `mwpsolver data overlap`.

Near duplicates are found without comparing all pairs. Two sets of bigrams that are similar enough
must have two of their rarest bigrams in common (the prefix filter of Wang et al. 2012). A sparse
matrix product lists the pairs that do, and only those are compared.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mwpsolver.corpora.overlap import masked_words
from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import collector_paused

KINDS = ("exact", "masked", "near")
NEAR_SIMILARITY = 0.7
"""The Jaccard similarity of word bigrams from which two problems are near duplicates."""
_ROUNDING = 1e-9
_STRETCH_ENDS = 16, 256, 4096
_ROWS_AT_ONCE, _PAIRS_AT_ONCE = 512, 50_000  # these bound the memory

_Rows = NDArray[np.intp]


class Duplicate(NamedTuple):
    """A `problem` that repeats an `original`, and how closely.

    An `exact` duplicate differs only in case and spacing. A `masked` one, also called a twin, may
    differ in its numbers and punctuation too. A `near` one shares most of its word bigrams.
    """

    problem: Problem
    original: Problem
    kind: Literal["exact", "masked", "near"]


@collector_paused()
def find_duplicates(
    problems: Sequence[Problem], originals: Sequence[Problem] | None = None
) -> list[Duplicate]:
    """Give a `Duplicate` for each problem that repeats another: the first of the closest kind.

    Args:
        problems: The problems to look up.
        originals: The problems to look among. With None, each problem is compared with those that
            come before it in `problems`.
    """
    everything = [*(originals or ()), *problems]  # a problem's row is its place in this list
    words = list(map(masked_words, everything))
    rows = np.arange(len(everything))
    # A row's original must lie before this row of its own.
    limits = rows if originals is None else np.full_like(rows, len(originals))
    same_text = _first_equal(["".join(problem.text.lower().split()) for problem in everything])
    twin = _first_equal(list(map("".join, words)))
    asked = rows[len(originals or ()) :]
    without_a_twin, first_twins = asked[twin[asked] >= limits[asked]], rows[twin == rows]
    near = _first_near(_bigram_sets(words), without_a_twin, first_twins, limits)
    found = []
    for row, problem in zip(asked.tolist(), problems, strict=True):
        if same_text[row] < limits[row]:
            found.append(Duplicate(problem, everything[same_text[row]], "exact"))
        elif twin[row] < limits[row]:
            found.append(Duplicate(problem, everything[twin[row]], "masked"))
        elif row in near:
            found.append(Duplicate(problem, everything[near[row]], "near"))
    return found


def _first_equal(keys: Sequence[str]) -> _Rows:
    """Give for each key the index at which it first occurs."""
    firsts: dict[str, int] = {}
    return np.array([firsts.setdefault(key, at) for at, key in enumerate(keys)], np.intp)


def _bigram_sets(texts: Sequence[Sequence[str]]) -> csr_array:
    """Make the table [text, bigram] of which text has which bigram, with the rarest ones first."""
    number_of: dict[str, int] = defaultdict(count().__next__)
    numbers, starts = [], [0]
    for words in texts:
        numbers += [number_of[bigram] for bigram in set(map(" ".join, pairwise(words)))]
        starts.append(len(numbers))
    unsorted = np.array(numbers, np.intp)
    columns = np.bincount(unsorted).argsort().argsort()[unsorted]
    ones = np.ones(len(columns), np.int32)
    return csr_array((ones, columns, starts), (len(texts), len(number_of))).sorted_indices()


def _rarest(sets: csr_array) -> csr_array:
    """Keep of each set enough of its rarest members that a near duplicate has two of them."""
    sizes = np.diff(sets.indptr)
    kept = sizes - np.ceil(NEAR_SIMILARITY * sizes - _ROUNDING) + 2
    prefixes = sets.copy()
    prefixes.data[np.arange(sets.nnz) >= np.repeat(sets.indptr[:-1] + kept, sizes)] = 0
    prefixes.eliminate_zeros()
    return prefixes


def _first_near(sets: csr_array, asked: _Rows, offered: _Rows, limits: _Rows) -> dict[int, int]:
    """Map each of the rows `asked` to its first near duplicate among those `offered`, if any.

    The offered rows are tried in stretches of growing length. So a row that has found its original
    is not paired with the thousands that may come from the same template.
    """
    prefixes = _rarest(sets)
    found: dict[int, int] = {}
    for stretch in np.split(offered, _STRETCH_ENDS):
        by_bigram = prefixes[stretch].T.tocsr()
        for start in range(0, len(asked) if len(stretch) else 0, _ROWS_AT_ONCE):
            block = asked[start : start + _ROWS_AT_ONCE]
            pairs = (prefixes[block] @ by_bigram).tocoo()
            own, other = block[pairs.row], stretch[pairs.col]
            has_one_bigram = sets.indptr[own + 1] - sets.indptr[own] == 1
            is_possible = (other < limits[own]) & ((pairs.data >= 2) | has_one_bigram)
            for row, original in _near_pairs(sets, own[is_possible], other[is_possible]):
                found[row] = min(original, found.get(row, original))
        asked = asked[~np.isin(asked, list(found))]
    return found


def _near_pairs(sets: csr_array, own: _Rows, other: _Rows) -> Iterator[list[int]]:
    """Yield those pairs of a row of `own` and the same one of `other` that are near duplicates."""
    for start in range(0, len(own), _PAIRS_AT_ONCE):
        pairs = np.stack([rows[start : start + _PAIRS_AT_ONCE] for rows in (own, other)])
        a, b = sets[pairs[0]], sets[pairs[1]]
        shared = a.multiply(b).sum(axis=1)
        united = np.diff(a.indptr) + np.diff(b.indptr) - shared
        yield from pairs.T[shared >= NEAR_SIMILARITY * united - _ROUNDING].tolist()

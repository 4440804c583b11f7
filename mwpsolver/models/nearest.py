"""Exact nearest neighbours, one problem at a time, so that its row stays in the cache."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Similarities = NDArray[np.floating]
"""Of one problem to each training problem; at most 1."""

_COMMON_SHARE = 1 / 64  # from here on, adding a whole row of bytes beats scattering
_LANES = 512
_PREFERENCE = 2
_LATENESS = 1e-12


class TermSets:
    """The sets of terms of the training problems, as an inverted index."""

    def __init__(self, postings: sparse.csr_array) -> None:
        """`postings` is [term, problem]."""
        postings.check_format(full_check=True)  # the indices come from a file
        count = postings.shape[1]
        self.holders, self.starts = postings.indices.astype(np.intp), postings.indptr.tolist()
        self.sizes = np.bincount(self.holders, minlength=count).astype(np.float32)
        common = np.flatnonzero(np.diff(postings.indptr) > _COMMON_SHARE * count)
        rows = postings[common].astype(np.uint8).toarray()
        self.common = dict(zip(common.tolist(), rows, strict=True))

    def jaccard(self, known_terms: Sequence[int], size: int) -> Similarities:
        """To a set of `size` terms, of which the index has `known_terms`."""
        shared = np.zeros(len(self.sizes), np.min_scalar_type(size))
        rare = []
        for term in known_terms:
            if (row := self.common.get(term)) is None:
                rare.append(self.holders[self.starts[term] : self.starts[term + 1]])
            else:
                shared += row
        if rare:
            np.add.at(shared, np.concatenate(rare), shared.dtype.type(1))
        ratio = shared.astype(np.float32)
        union = self.sizes - ratio
        union += size
        return np.divide(ratio, union, out=ratio)


def nearest(
    similarities: Similarities, count: int, preferred: NDArray[np.bool_] | None = None
) -> NDArray[np.intp]:
    """Where the `count` highest are, the `preferred` before all others. Of equals, the earliest."""
    rough = similarities
    if preferred is not None:
        rough = similarities + np.float32(_PREFERENCE) * preferred
    # The margin covers the rounding of that sum, and the most that lateness can cost.
    margin = 1e-6 + _LATENESS * len(rough)
    shortlist = np.flatnonzero(rough >= _reached_by(rough, count) - margin)
    priorities = similarities[shortlist].astype(np.float64)
    if preferred is not None:
        priorities += _PREFERENCE * preferred[shortlist]
    return shortlist[np.argsort(_LATENESS * shortlist - priorities)[:count]]


def _reached_by(values: Similarities, count: int) -> float:
    """A bound that at least `count` values reach, and few more, found in one vectorised pass."""
    if len(values) <= count:
        return -np.inf
    lanes = min(max(_LANES, count), len(values))
    peaks = values[: len(values) // lanes * lanes].reshape(-1, lanes).max(axis=0)
    return float(np.partition(peaks, -count)[-count])

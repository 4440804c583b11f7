"""The fast search gives what sorting everything gives."""

import random

import numpy as np
import pytest
from scipy import sparse

from mwpsolver.models.retrievers import TermSets, nearest


@pytest.mark.parametrize("size", [1, 4, 5, 6, 511, 513, 3000])
@pytest.mark.parametrize("count", [1, 5, 600])
@pytest.mark.parametrize("prefers", [False, True])
def test_nearest_equals_a_stable_sort(size, count, prefers):
    rng = np.random.default_rng(size)
    similarities = (rng.integers(0, 30, size) / rng.integers(30, 33, size)).astype(np.float32)
    preferred = rng.random(size) < 0.002 if prefers else np.zeros(size, bool)
    expected = sorted(range(size), key=lambda at: (not preferred[at], -similarities[at]))
    assert nearest(similarities, count, preferred if prefers else None).tolist() == expected[:count]


def test_common_rare_and_unknown_terms_and_sets_too_large_for_a_byte():
    rng = random.Random(0)
    sets = [{int(rng.paretovariate(0.5)) % 900 for _ in range(30)} for _ in range(300)]
    sets.append(set(range(700)))
    holds = np.array([[term in terms for terms in sets] for term in range(900)])
    index = TermSets(sparse.csr_array(holds))
    assert 0 < len(index.dense_rows) < holds.any(axis=1).sum()
    for ours in (sets[0], sets[1] | {1000, 1001}, {1000}, set(range(650))):
        expected = np.float32([len(ours & theirs) / len(ours | theirs) for theirs in sets])
        found = index.jaccard([term for term in ours if term < 900], len(ours))
        assert found.tolist() == expected.tolist()

"""A change to the reading of numbers must not cut gold equations loose from their texts."""

import pytest

from mwpsolver.corpora.draw import Draw
from mwpsolver.corpora.math23k import Math23K
from mwpsolver.corpora.mawps import Mawps
from mwpsolver.corpora.singleeq import SingleEq
from mwpsolver.corpora.svamp import Svamp
from mwpsolver.equations.tree import Number, walk
from tests.helpers import real_data


def is_bound(problem):
    """Whether the text has every number of the gold equation."""
    template = problem.template
    return template is not None and not any(isinstance(node, Number) for node in walk(template))


@pytest.mark.slow
@real_data
@pytest.mark.parametrize(
    ("corpus", "least"),
    [(SingleEq, 445), (Mawps, 2229), (Draw, 803), (Svamp, 999), (Math23K, 17588)],
)
def test_as_many_gold_equations_bind_to_their_texts(corpus, least):
    assert sum(map(is_bound, corpus().problems)) >= least  # read once for all tests, and cached

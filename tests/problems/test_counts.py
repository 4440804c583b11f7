from fractions import Fraction

import pytest

from mwpsolver.problems.languages.english.counts import is_impossible_count
from mwpsolver.problems.problem import Problem


@pytest.mark.parametrize(
    ("text", "answer", "is_impossible"),
    [
        ("A tin has 3 nails. Bo uses 8. How many nails are left?", "-5", True),
        ("A tin has 8 nails. Bo uses 8. How many nails are left?", "0", False),
        ("It is 3 degrees, and gets 8 colder. How many degrees is it now?", "-5", False),
        ("Bo has 3 points and loses 8. How many has he?", "-5", False),
        ("What is 8 less than 3?", "-5", False),
        ("17 children form 5 equal teams. How many children are in each?", "3.4", True),
        ("17 children came in 5 days. How many children came a day, on average?", "3.4", False),
        ("5 children share 17 pies. How many pies does each get?", "3.4", False),
    ],
)
def test_which_counts_are_impossible(text, answer, is_impossible):
    assert is_impossible_count(Problem.from_text(text), [Fraction(answer)]) == is_impossible

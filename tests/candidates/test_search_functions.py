"""The search with ceil, floor, mod, gcd, lcm and sqrt."""

import pytest

from mwpsolver.candidates.search import Search
from mwpsolver.equations.canonical import meaning
from mwpsolver.equations.functions import function_of
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import walk
from mwpsolver.problems.problem import Problem


def functions_in(trees):
    return {function_of(node) for tree in trees for node in walk(tree)} - {None}


@pytest.mark.parametrize(
    ("text", "template"),
    [
        ("130 pupils ride in buses of 40.", "ceil(#0/#1)"),
        ("Pens cost 1.5 and Bo has 10.", "floor(#1/#0)"),
        ("29 eggs go in boxes of 6.", "mod(#0, #1)"),
        ("5 classes of 26 ride in buses of 40.", "ceil(#0*#1/#2)"),
        ("Ropes of 15, 9 and 18 are cut.", "gcd(#0, #1, #2)"),
        ("Bells ring after 4 and 6 beats.", "lcm(#0, #1)"),
        ("A lawn has an area of 49.", "sqrt(#0)"),
        ("A lawn of area 49 has 4 sides.", "#1*sqrt(#0)"),
    ],
)
def test_calls_are_proposed_only_when_asked_for(text, template):
    problem = Problem.from_text(text)
    candidates = Search(functions=True)(problem)
    assert meaning(parse(template, template=True)) in map(meaning, candidates)
    assert all(map(problem.solution_of, candidates))
    assert not functions_in(Search()(problem))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("12 and 6", {"gcd", "lcm"}),
        ("7 and 5", {"ceil", "floor", "mod", "lcm"}),
        ("7.5 and 2.5", set()),
    ],
)
def test_calls_are_proposed_only_where_they_make_sense(text, expected):
    assert functions_in(Search(functions=True)(Problem.from_text(text))) == expected

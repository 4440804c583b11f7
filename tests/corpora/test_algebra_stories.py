"""The generator of algebra stories."""

import random
import re
from collections import Counter

import pytest

from mwpsolver.corpora.generated.sampling import StableRandom
from mwpsolver.corpora.stories.algebra import algebra
from mwpsolver.corpora.stories.algebra_draft import Draft, formula, wording
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import solve
from mwpsolver.equations.tree import split_asked, unknowns


@pytest.fixture(scope="module")
def stories():
    rng = random.Random(0)
    return [algebra(rng) for _ in range(150)]


@pytest.fixture(scope="module")
def problems(stories):
    return [problem for story in stories for problem in story]


def test_a_seed_gives_the_same_stories(stories):
    rng = random.Random(0)
    assert [algebra(rng) for _ in range(10)] == stories[:10]


def test_a_story_gives_one_to_three_different_problems(stories):
    assert {len(story) for story in stories} == {1, 2, 3}
    assert all(len({problem.text for problem in story}) == len(story) for story in stories)


def test_each_equation_gives_its_one_positive_answer(problems):
    for problem in filter(lambda problem: problem.equation, problems):
        (value,) = problem.answer.values
        assert value > 0
        assert problem.is_solved_by(problem.template)
        assert solve(parse(to_text(problem.equation))) == (value,)
        assert (split_asked(problem.template)[1] is None) == (len(unknowns(problem.template)) == 1)
        if re.search(r"[Hh]ow (many|old)", problem.text):
            assert value.denominator == 1, problem.text


def test_a_few_twins_have_no_answer(problems):
    kinds = Counter(dict(problem.tags)["kind"] for problem in problems)
    assert kinds.keys() == {"algebra", "number", "no answer"}
    assert 0.02 < kinds["no answer"] / len(problems) < 0.09
    for problem in problems:
        is_twin = ("kind", "no answer") in problem.tags
        assert is_twin == (problem.equation is None) == (not problem.answer.labels)


def test_no_markup_is_left(problems):
    leftover = re.compile(r"[][{}()|@~^<>_]|\b[XY]\b|[A-Z]{4}|  |,[,.]| [,.?]")
    assert [problem.text for problem in problems if leftover.search(problem.text)] == []


def test_equal_numbers_keep_their_own_slots():
    scene = wording()["scenes"]["puzzles"] | {"let": "t 4, d 4, c 4"}
    draft = Draft.begin(scene, StableRandom("equal"))
    clauses = ["{c} birds watch", "one bag has {d} more than another", "they hold {t} dozen"]
    problem = draft.problem(clauses, "how many are in the first", formula("a+b=12*t; a=b+d; a"))
    assert to_text(problem.template) == "x+y=12*#3; x=y+#2; x"
    assert problem.answer.values == (26,)

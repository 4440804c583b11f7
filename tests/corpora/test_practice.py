import pytest

from mwpsolver.corpora.model_written import Starter, Written
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.corpora.practice import Practice
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.tree import Operation, walk
from tests.helpers import module

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def parts():
    return Practice(generated=300).split(0)


def texts(problems):
    return {problem.text for problem in problems}


def test_the_test_part_is_written_text_of_everyday_arithmetic(parts):
    assert len(parts.test) >= 300
    assert texts(parts.test) <= texts(Starter().split(0).test) | texts(Written().problems)
    for problem in parts.test:
        operations = [it for it in walk(isolate(problem.equation)) if isinstance(it, Operation)]
        assert {operation.operator for operation in operations} <= set("+-*/")


def test_no_problem_has_a_twin_in_another_part(parts):
    train, valid, test = (
        set(map(twin_key, part)) for part in (parts.train, parts.valid, parts.test)
    )
    assert not (train & valid or train & test or valid & test)


def test_training_asks_no_other_question_on_a_held_out_story(parts):
    def stories(problems):
        return {problem.text.rpartition(". ")[0] for problem in problems} - {""}

    assert stories(parts.train).isdisjoint(stories([*parts.valid, *parts.test]))


def test_training_leaves_the_test_part_of_starter_alone(parts):
    assert texts(parts.train).isdisjoint(texts(Starter().split(0).test))


def test_generated_problems_join_the_training_part_alone(parts):
    without = Practice(generated=0).split(0)
    assert (without.valid, without.test) == (parts.valid, parts.test)
    assert 100 < len(parts.train) - len(without.train) < 300


@pytest.mark.parametrize("count", ["-1", "many", "0.5"])
def test_a_bad_count_is_refused(count):
    module("train", f"data.generated={count}").refused("data.generated")

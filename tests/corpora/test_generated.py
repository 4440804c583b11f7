import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from mwpsolver.corpora.generated import grammar
from mwpsolver.corpora.generated.corpus import Generated, problems_of
from mwpsolver.corpora.generated.quantities import Derivation
from mwpsolver.corpora.generated.sampling import StableRandom
from mwpsolver.corpora.generated.schemas import all_schemas
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import solve
from mwpsolver.equations.tree import Number, walk
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import digest

SQUARE_ROOT = 0.5
CONSTANTS = {SQUARE_ROOT, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 25, 60, 90, 100, 180, 360, 1000}


@pytest.fixture(scope="module")
def problems():
    return Generated(count=1500).read()


@pytest.fixture(scope="module")
def by_scene():
    """A few problems of every scene, however rare it is."""
    found = {}
    for schema in all_schemas():
        *rest, scenes = schema.choices
        for index, scene in enumerate(scenes):
            alone = replace(schema, choices=(*rest, (scene,)))
            stories = (problems_of(alone, StableRandom(f"{index}-{seed}")) for seed in range(30))
            found[schema.name, index] = next(filter(None, stories), [])
    return found


@pytest.fixture(scope="module")
def sample(problems, by_scene):
    return problems + [problem for group in by_scene.values() for problem in group]


@pytest.mark.slow
def test_every_scene_gives_problems(by_scene):
    assert [scene for scene, group in by_scene.items() if not group] == []


@pytest.mark.slow
def test_equations_and_templates_solve_to_positive_answers(sample):
    for problem in sample:
        if problem.answer.labels:
            assert problem.is_solved_by(problem.template), problem.text
            assert solve(problem.equation) == problem.answer.values, problem.text
            assert problem.answer.values[0] > 0, problem.text


@pytest.mark.slow
def test_templates_point_at_the_text_and_need_few_constants(sample):
    for problem in sample:
        if problem.template is not None:
            constants = {node.value for node in walk(problem.template) if isinstance(node, Number)}
            assert problem.significant and constants <= CONSTANTS, problem.text


@pytest.mark.slow
def test_no_markup_is_left_in_a_text(sample):
    for problem in sample:
        assert not re.search(r"[][{}|~^<>@\ue000-\ue0ff]|  |^[a-z]", problem.text), problem.text


@pytest.mark.slow
def test_kinds_steps_and_irrelevant_numbers_vary(problems):
    assert len({problem.text for problem in problems}) == len(problems) == 1500
    kinds = {dict(problem.tags)["kind"] for problem in problems}
    assert kinds == {schema.kind for schema in all_schemas()} | {"no answer"}
    steps = Counter(dict(problem.tags)["steps"] for problem in problems)
    assert steps["1"] > steps["2"] > steps["3"] > steps["4"] > 0
    with_spare = [one for one in problems if 0 < len(one.significant) < len(one.quantities)]
    assert 0.18 < len(with_spare) / len(problems) < 0.4


@pytest.mark.slow
def test_a_few_texts_have_numbers_but_no_answer(problems):
    unanswerable = [problem for problem in problems if not problem.answer.labels]
    assert 0.015 < len(unanswerable) / len(problems) < 0.05
    assert all(problem.quantities and problem.equation is None for problem in unanswerable)


@pytest.mark.slow
def test_a_story_has_different_answers_and_stays_in_one_part(problems):
    corpus = Generated(count=len(problems))
    corpus.problems = problems
    split = corpus.split(0)
    stories = defaultdict(list)
    for part in ("train", "valid", "test"):
        for problem in getattr(split, part):
            stories[problem.id.rpartition("-")[0]].append((part, problem.answer.values))
    for questions in stories.values():
        answers = [values for _, values in questions if values]
        assert len({part for part, _ in questions}) == 1 and len(set(answers)) == len(answers)
    assert len(stories) < 0.8 * len(problems)
    assert 0 < len(split.valid) < len(split.test) < 0.07 * len(problems)


@pytest.mark.slow
def test_another_process_generates_the_same_problems(problems):
    script = (
        "from mwpsolver.corpora.generated.corpus import Generated\n"
        "print(ascii([(one.text, one.template) for one in Generated(count=300).read()]))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == ascii([(one.text, one.template) for one in problems[:300]])


@pytest.mark.slow
def test_the_seed_changes_the_problems_and_settings_change_the_checksum(problems):
    texts = {problem.text for problem in problems}
    assert sum(problem.text in texts for problem in Generated(50, seed=1).read()) < 3
    assert len({Generated(*settings).checksum for settings in [(9, 0), (9, 1), (8, 0)]}) == 3


@pytest.mark.slow
def test_the_checksum_changes_when_the_problems_do(problems):
    """If only the second value differs, add a line to `code_version.txt`. Then record both."""
    written = digest(
        [(one.id, one.text, one.template and to_text(one.template)) for one in problems]
    )
    assert (Generated().checksum[:12], written[:12]) == ("3a7c04532f92", "ea7d087d12ba")


@pytest.mark.parametrize("settings", [{"count": 0}, {"count": 2.5}, {"seed": "one"}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(ConfigError, match=f"data.{next(iter(settings))}"):
        Generated(**settings)


def test_a_derivation_works_back_through_hidden_quantities():
    relations = [parse("start = packs * size"), parse("end = start - lost")]
    derivation = Derivation(relations, {"packs", "size", "lost", "end"}, StableRandom(""))
    assert derivation.expression("size") == parse("(end + lost) / packs")


def test_grammar():
    assert grammar.conjugate("~buy ~carry ~can ^be <stop", False) == "buys carries can are stopped"
    assert grammar.conjugate("~buy ~carry ^be >have", True) == "bought carried were has"
    assert grammar.singular("boxes of cookies") == "box of cookies"
    assert grammar.tidy("a apple , a unit. a hour ?") == "An apple, a unit. An hour?"

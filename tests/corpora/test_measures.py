"""The families of stories about patterns, probability, mixed units and clock times."""

import random
import re
from dataclasses import replace

import pytest

from mwpsolver.corpora.generated.corpus import problems_of
from mwpsolver.corpora.generated.sampling import StableRandom
from mwpsolver.corpora.generated.schemas import read_schemas
from mwpsolver.corpora.stories import measures
from mwpsolver.equations.tree import Number, walk
from mwpsolver.problems.times_of_day import time_of_day

KINDS = {
    measures.patterns: "pattern",
    measures.probability: "probability",
    measures.mixed_units: "units",
    measures.clock_times: "time",
}
CONSTANTS = {1, 2, 3, 4, 5, 6, 7, 10, 12, 16, 24, 25, 60, 100, 1000}


def check(problem, kind):
    assert not re.search(r"[][{}|~^<>@\ue000-\ue0ff]|  |^[a-z]", problem.text), problem.text
    assert dict(problem.tags)["kind"] == (kind if problem.answer.labels else "no answer")
    if problem.answer.labels:
        assert problem.is_solved_by(problem.template), problem.text
        assert problem.answer.values[0] > 0, problem.text
        constants = {node.value for node in walk(problem.template) if isinstance(node, Number)}
        assert constants <= CONSTANTS, problem.text
        if re.search(r"(?i)what time|when d", problem.text):
            assert time_of_day(problem, problem.template), problem.text


@pytest.mark.parametrize("family", KINDS)
def test_a_story_gives_one_to_three_sound_problems_that_depend_on_the_seed(family):
    stories = [family(random.Random(seed)) for seed in range(20)]
    assert stories[0] == family(random.Random(0)) != stories[1]
    for story in stories:
        assert 1 <= len(story) <= 3
        for problem in story:
            check(problem, KINDS[family])


@pytest.mark.slow
@pytest.mark.parametrize("family", KINDS)
def test_every_scene_gives_sound_problems(family):
    for schema in read_schemas(measures._WORDING / f"{family.__name__}.yaml"):
        *rest, scenes = schema.choices
        for scene in scenes:
            alone = replace(schema, choices=(*rest, (scene,)))
            randoms = (StableRandom(str(seed)) for seed in range(10))
            stories = (problems_of(alone, rng, measures.MeasureStory, 0.5) for rng in randoms)
            for problem in next(filter(None, stories)):
                check(problem, KINDS[family])

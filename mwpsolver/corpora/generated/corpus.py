"""`data=generated`: school problems that a seeded generator writes from story schemas.

A schema is a recipe for similar stories, such as those about buying packs of something.
"""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom, retry
from mwpsolver.corpora.generated.schemas import WORDING, Schema, all_schemas
from mwpsolver.corpora.generated.story import Story
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.ranges import Count, PositiveCount
from mwpsolver.support.storage import digest, file_digest

# The places of the held-out stories among every fifty. They are early, so a small set has them too.
_VALID_PLACES, _TEST_PLACES = (2,), (1, 26)
_CODE_VERSION = Path(__file__).with_name("code_version.txt")
"""The file that stands for the generator's code in the checksum, so that the code can be edited
without making earlier runs' data look different. Add a line when an edit changes the problems."""


class Generated(Corpus):
    """A data set of generated problems, in which all questions on one story are in one part.

    Args:
        count: How many problems to generate. A smaller set is the start of a larger one.
        seed: The same seed gives the same problems in every process.
    """

    name = "generated"
    protocol = "one story in 25 of generated problems, with all its questions; no benchmark"

    def __init__(self, count: PositiveCount = 12000, seed: Count = 0) -> None:
        if type(count) is not int or count < 1:
            raise ConfigError(f"data.count must be a whole number of at least 1, not {count!r}")
        if type(seed) is not int:
            raise ConfigError(f"data.seed must be a whole number, not {seed!r}")
        self.count, self.seed = count, seed

    def paths(self) -> list[Path]:
        """Return the YAML files that hold the schemas and their wording."""
        return sorted(WORDING.rglob("*.yaml"), key=Path.as_posix)

    @cached_property
    def checksum(self) -> str:
        """A hash of the count, the seed, the wording files and `code_version.txt`."""
        code_version = _CODE_VERSION.read_text().split()
        return digest(self.count, self.seed, *code_version, *map(file_digest, self.paths()))

    def read(self) -> list[Problem]:
        """Generate the first `count` problems of `seed`."""
        return list(itertools.islice(generate(self.seed), self.count))

    def split(self, fold: int) -> Split:
        """Of every fifty stories, test on two, validate on one, and train on the rest."""
        places = {problem.id: int(problem.id.split("-")[1]) % 50 for problem in self.problems}
        valid = [id for id, place in places.items() if place in _VALID_PLACES]
        test = [id for id, place in places.items() if place in _TEST_PLACES]
        return split_by_ids(self.problems, test, valid)


def generate(seed: int) -> Iterator[Problem]:
    """Yield an endless stream of problems that depends only on `seed`, and repeats no text.

    An id is `generated-STORY-QUESTION`, where both numbers count from 0.
    """
    schemas, seen = all_schemas(), set()
    for index in itertools.count():
        rng = StableRandom(f"{seed}-{index}")
        schema = rng.weighted(schemas, (schema.weight for schema in schemas))
        for number, problem in enumerate(problems_of(schema, rng)):
            if problem.text not in seen:
                seen.add(problem.text)
                yield replace(problem, id=f"generated-{index}-{number}")


def problems_of(
    schema: Schema, rng: StableRandom, teller: type[Story] = Story, twin_rate: float = 0.033
) -> list[Problem]:
    """Draw one story from `schema`, and write up to three problems with different answers.

    Args:
        schema: The recipe of the story.
        rng: Makes all random choices.
        teller: The class that draws and writes the story.
        twin_rate: How often a problem is followed by one that has no answer.
    """
    problems: list[Problem] = []
    with suppress(BadDraw):  # the story has run out of questions
        story = retry(partial(teller, schema, rng), times=10)
        asked: set[str] = set()
        for _ in range(rng.pick((1, 2, 2, 3))):
            problem = retry(partial(story.problem, asked), times=8)
            if all(problem.answer != earlier.answer for earlier in problems):
                problems.append(problem)
            if rng.chance(twin_rate):
                problems.append(retry(story.unanswerable, times=8))
    return problems

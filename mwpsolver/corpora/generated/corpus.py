"""The generated data set."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import count as counter
from itertools import islice
from pathlib import Path

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.generated.dice import Dice, Misfit
from mwpsolver.corpora.generated.schemas import Schema, all_schemas
from mwpsolver.corpora.generated.story import Story, retry
from mwpsolver.corpora.splits import Split
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import digest, file_digest

# Of each fifty stories, these are held out. They come early so that a small set has them too.
_CYCLE, _VALID, _TEST = 50, (2,), (1, 26)


class Generated(Corpus):
    name = "generated"
    protocol = "one story in 25 of generated problems, with all its questions; no benchmark"

    def __init__(self, count: int = 12000, seed: int = 0) -> None:
        if type(count) is not int or count < 1:
            raise ConfigError(f"data.count must be a whole number of at least 1, not {count!r}")
        if type(seed) is not int:
            raise ConfigError(f"data.seed must be a whole number, not {seed!r}")
        self.count, self.seed = count, seed

    def paths(self) -> list[Path]:
        folder = Path(__file__).parent
        return sorted([*folder.glob("*.py"), *folder.rglob("*.yaml")], key=Path.as_posix)

    @cached_property
    def checksum(self) -> str:
        return digest(self.count, self.seed, *map(file_digest, self.paths()))

    def read(self) -> list[Problem]:
        return list(islice(generate(self.seed), self.count))

    def split(self, fold: int) -> Split:
        train: list[Problem] = []
        valid: list[Problem] = []
        test: list[Problem] = []
        for problem in self.problems:
            place = int(problem.id.split("-")[1]) % _CYCLE
            (valid if place in _VALID else test if place in _TEST else train).append(problem)
        return Split(train, valid, test)


def generate(seed: int) -> Iterator[Problem]:
    """Problems without end, no text twice. An id is `generated-STORY-QUESTION`."""
    schemas, seen = all_schemas(), set()
    for index in counter():
        dice = Dice(f"{seed}-{index}")
        schema = dice.weighted(schemas, (schema.weight for schema in schemas))
        for number, problem in enumerate(problems_of(schema, dice)):
            if problem.text not in seen:
                seen.add(problem.text)
                yield replace(problem, id=f"generated-{index}-{number}")


def problems_of(schema: Schema, dice: Dice) -> list[Problem]:
    """Up to three questions about one story, and now and then one that has no answer."""
    problems: list[Problem] = []
    with suppress(Misfit):  # the story has run out of questions
        story = retry(partial(Story, schema, dice), 10)
        ask = partial(story.problem, set())
        for _ in range(dice.pick((1, 2, 2, 3))):
            problem = retry(ask, 8)
            if all(problem.answer != earlier.answer for earlier in problems):
                problems.append(problem)
            if dice.chance(0.033):
                problems.append(retry(story.unanswerable, 8))
    return problems

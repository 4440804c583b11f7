"""`data=stories`: problems that a seeded generator composes, from a weighted table of families."""

import itertools
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from mwpsolver.corpora.generated.corpus import Generated
from mwpsolver.corpora.generated.schemas import WORDING
from mwpsolver.corpora.stories.algebra import algebra
from mwpsolver.corpora.stories.chains.family import chains
from mwpsolver.corpora.stories.measures import clock_times, mixed_units, patterns, probability
from mwpsolver.problems.problem import Problem
from mwpsolver.support.ranges import Count, PositiveCount
from mwpsolver.support.storage import digest, file_digest

Family = Callable[[random.Random], list[Problem]]
"""A function that writes the problems of one story, tagged with their `kind` and `steps`."""

FAMILIES: dict[Family, float] = {
    chains: 0.6,
    algebra: 0.24,
    mixed_units: 0.06,
    clock_times: 0.045,
    patterns: 0.035,
    probability: 0.02,
}
"""Each family with its weight, which sets its share of the stories."""

_PACKAGE = Path(__file__).parent


class Stories(Generated):
    """A data set of composed stories, which is split by story as `Generated` is.

    Args:
        count: How many problems to generate. A smaller set is the start of a larger one.
        seed: The same seed gives the same problems in every process.
    """

    name = "stories"
    protocol = "one story in 25 of composed problems, with all its questions; no benchmark"

    def __init__(self, count: PositiveCount = 20000, seed: Count = 0) -> None:
        super().__init__(count, seed)

    def paths(self) -> list[Path]:
        """Return the YAML files of wording, with the two that are shared with `generated`."""
        own = sorted(_PACKAGE.rglob("*.yaml"), key=Path.as_posix)
        return [*own, WORDING / "people.yaml", WORDING / "phrases.yaml"]

    @cached_property
    def checksum(self) -> str:
        """A hash of the count, the seed, the families, the wording and `code_version.txt`."""
        code_version = (_PACKAGE / "code_version.txt").read_text().split()
        families = [(family.__name__, weight) for family, weight in FAMILIES.items()]
        wording = map(file_digest, self.paths())
        return digest(self.count, self.seed, families, *code_version, *wording)

    def read(self) -> list[Problem]:
        """Generate the first `count` problems of `seed`."""
        return list(itertools.islice(_compose(self.seed), self.count))


def _compose(seed: int) -> Iterator[Problem]:
    """Yield an endless stream of different texts, with ids of the form `stories-STORY-QUESTION`."""
    seen = set()
    for index in itertools.count():
        rng = random.Random(f"stories-{seed}-{index}")
        [family] = rng.choices(list(FAMILIES), list(FAMILIES.values()))
        for number, problem in enumerate(family(rng)):
            if problem.text not in seen:
                seen.add(problem.text)
                yield replace(problem, id=f"stories-{index}-{number}")

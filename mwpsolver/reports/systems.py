"""A system: one setting on one benchmark, with its outcomes over seeds and folds."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mwpsolver.problems.subsets import SUBSETS, belongs

if TYPE_CHECKING:
    import pandas

RIGHT = "+"
ERROR_KINDS = {"q": "no usable quantities", "c": "no right candidate", "r": "ranked wrong"}
OUTSIDE_ERROR_KINDS = {"n": "no answer", "w": "wrong answer"}
WITHOUT_TWINS = "without twins"

_UNTAGGED = "(none)"


class Benchmark(NamedTuple):
    """Results are pooled or compared only where all of this is equal."""

    name: str
    numbers: str
    protocol: str
    checksum: str
    deduplicate: bool
    folds: int
    tag: str = ""
    """What tells it from another benchmark of the same name."""

    @classmethod
    def described(cls, data: Mapping[str, Any]) -> "Benchmark":
        return cls(*(data[name] for name in cls._fields if name != "tag"))

    @property
    def plain_title(self) -> str:
        return self._replace(tag="").title

    @property
    def title(self) -> str:
        notes = [self.numbers] * (self.name == "draw") + ["deduplicated"] * self.deduplicate
        notes += [self.tag] * bool(self.tag)
        notes += ["five folds"] * (self.name == "math23k" and self.folds > 1)
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


class Standing(StrEnum):
    """Systems compete only with those of the same standing."""

    STANDARD = "Standard protocol"
    COMBINED = "Ensembles, and tests on other candidates"
    EXTRA = "Other or extra training data"
    OUTSIDE = "Outside systems"


class Case(NamedTuple):
    """A test problem, as far as it is the same under every seed."""

    fold: int
    subset: str | None
    twin: bool
    candidates: Sequence[int] | None
    tags: Mapping[str, str] = {}


class Reference(NamedTuple):
    """A test problem's text and labels."""

    text: str
    equation: str | None
    answer: Sequence[float]


class Mistake(NamedTuple):
    equation: str | None
    answer: str


class Accuracy(NamedTuple):
    mean: float
    sd: float | None
    n: int

    @classmethod
    def over_seeds(cls, shares: Sequence[float], n: int) -> "Accuracy":
        spread = statistics.stdev(shares) if len(shares) > 1 else None
        return cls(statistics.fmean(shares), spread, n)


@dataclass(eq=False)
class Setup:
    """One setting on one benchmark, whether it was tested or only validated."""

    benchmark: Benchmark
    settings: dict[str, Any]
    """Flat, with dotted keys."""
    label: str = field(default="", kw_only=True)
    """Unique within its benchmark, once a report has all its setups."""
    curves: "dict[tuple[int, int], pandas.DataFrame]" = field(default_factory=dict, kw_only=True)
    """By seed and fold: what was logged at each epoch."""

    @property
    def model(self) -> str:
        return self.settings["names.model"]


@dataclass(eq=False)
class System(Setup):
    sizes: dict[str, Any]
    cases: dict[str, Case] = field(default_factory=dict)
    outcomes: dict[int, dict[str, str]] = field(default_factory=dict)
    """By seed and problem id: `RIGHT`, or a key of `error_kinds`."""
    confidences: dict[int, dict[str, int]] = field(default_factory=dict)
    """By seed and problem id: the answer's score, in percent."""
    references: dict[str, Reference] = field(default_factory=dict)
    mistakes: dict[int, dict[str, Mistake]] = field(default_factory=dict)
    """A file of outcomes has neither these nor the references."""

    @property
    def embeddings(self) -> str | None:
        return self.settings.get("names.embeddings")

    @property
    def candidates(self) -> str | None:
        name = self.settings.get("names.candidates")
        return name and name + "+asym" * self.settings["candidates.asymmetric"]

    @property
    def standing(self) -> Standing:
        if "outside" in self.settings:
            return Standing.OUTSIDE
        if self.settings.keys() & {"trained_on", "continued_from"}:
            return Standing.EXTRA
        if any(key.startswith(("test_", "ensemble")) for key in self.settings):
            return Standing.COMBINED
        return Standing.STANDARD

    @property
    def is_transferred(self) -> bool:
        """Whether it was trained on other data or on other candidates, or is an ensemble."""
        return self.standing in (Standing.EXTRA, Standing.COMBINED)

    @property
    def error_kinds(self) -> dict[str, str]:
        return OUTSIDE_ERROR_KINDS if self.standing is Standing.OUTSIDE else ERROR_KINDS

    def missing_folds(self) -> dict[int, list[int]]:
        """By seed, for the seeds that lack any."""
        every = set(range(self.benchmark.folds))
        missing = {
            seed: sorted(every - {self.cases[id].fold for id in ids})
            for seed, ids in sorted(self.outcomes.items())
            if len(ids) < self.sizes["problems"]  # a mixture tests all folds as one
        }
        return {seed: folds for seed, folds in missing.items() if folds}

    @cached_property
    def lacking_folds(self) -> list[int]:
        """The folds that its accuracy does not cover."""
        return self.missing_folds().get(self.seeds[0], [])

    @cached_property
    def seeds(self) -> list[int]:
        """Those that count: they have the same problems as the most complete one."""
        fullest = max(sorted(self.outcomes.items()), key=lambda pair: len(pair[1]))[1].keys()
        return [seed for seed in sorted(self.outcomes) if self.outcomes[seed].keys() == fullest]

    @property
    def counted(self) -> list[dict[str, str]]:
        return [self.outcomes[seed] for seed in self.seeds]

    @cached_property
    def tags(self) -> dict[str, dict[str, list[str]]]:
        """The ids by tag and value."""
        cases = {id: self.cases[id] for id in sorted(self.counted[0])}
        tags = {}
        for tag in sorted({tag for case in cases.values() for tag in case.tags}):
            ids = defaultdict(list)
            for id, case in cases.items():
                ids[case.tags.get(tag, _UNTAGGED)].append(id)
            tags[tag] = {value: ids[value] for value in sorted(ids, key=natural_order)}
        return tags

    @cached_property
    def subsets(self) -> dict[str, list[str]]:
        """The ids of the seven subsets, of those without twins, and of such as `grade=3`."""
        ids = sorted(self.counted[0])
        found = {
            name: [id for id in ids if belongs(self.cases[id].subset, name)] for name in SUBSETS
        }
        found[WITHOUT_TWINS] = [id for id in ids if not self.cases[id].twin]
        for tag, values in self.tags.items():
            found |= {f"{tag}={value}": members for value, members in values.items()}
        return found

    def ids(self, subset: str = "full") -> list[str]:
        return self.subsets.get(subset, [])

    def accuracy(self, subset: str = "full", among: str = RIGHT) -> Accuracy | None:
        """Pooled over the folds, and then averaged over the seeds."""
        if not (ids := self.ids(subset)):
            return None
        shares = [sum(letters[id] in among for id in ids) / len(ids) for letters in self.counted]
        return Accuracy.over_seeds(shares, len(ids))

    def merit(self, subset: str = "full") -> tuple[bool, float]:
        """For ranking systems: one that lacks folds, or has no such problems, comes last."""
        accuracy = self.accuracy(subset)
        return not self.lacking_folds, round(accuracy.mean, 12) if accuracy else -1.0

    def oracle(self, subset: str = "full") -> Accuracy | None:
        if self.standing is Standing.OUTSIDE:
            return None
        within_reach = self.accuracy(subset, among=RIGHT + "r")
        return within_reach and within_reach._replace(sd=None)

    def right_shares(self, subset: str = "full") -> dict[str, float]:
        """For each problem, the share of seeds that get it right."""
        counted = self.counted
        return {
            id: sum(letters[id] == RIGHT for letters in counted) / len(counted)
            for id in self.ids(subset)
        }


AnySetup = TypeVar("AnySetup", bound=Setup)


def by_benchmark(setups: Iterable[AnySetup]) -> dict[Benchmark, list[AnySetup]]:
    groups = defaultdict(list)
    for setup in setups:
        groups[setup.benchmark].append(setup)
    return dict(groups)


def sizes_of(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: data[name] for name in ("problems", "templates", "sentences")}


def natural_order(text: str) -> str:
    """A sort key that puts grade 2 before grade 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text)

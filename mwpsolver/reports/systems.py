"""What a report knows about the results that it has read.

A `Benchmark` is a data set under one protocol. A `Setup` is a model with one choice of settings on
one benchmark, pooled over its seeds and folds. It is a `System` if it was tested, and a `Trial` if
it was only validated.

Twins are problems that differ only in numbers, case, spacing and punctuation. The oracle is the
share of problems for which the model could have given a right equation. A file of outcomes keeps
test results without the problems' texts.
"""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from mwpsolver.problems.subsets import SUBSETS, belongs

if TYPE_CHECKING:
    import pandas

# The outcome of one problem under one seed is a single character, as files of outcomes store it.
RIGHT = "+"
NO_QUANTITIES, NO_CANDIDATE, RANKED_WRONG = "q", "c", "r"
NO_ANSWER, WRONG_ANSWER = "n", "w"
ERROR_CAUSES = {
    NO_QUANTITIES: "no usable quantities",
    NO_CANDIDATE: "no right candidate",
    RANKED_WRONG: "ranked wrong",
}
OUTSIDE_ERROR_CAUSES = {NO_ANSWER: "no answer", WRONG_ANSWER: "wrong answer"}

WITHOUT_TWINS = "without twins"
_UNTAGGED = "(none)"


class Benchmark(NamedTuple):
    """A data set under one protocol. Results are pooled or compared only within a benchmark.

    Attributes:
        name: The data set's name.
        numbers: Whether the numbers were `extracted` from the text, or came `annotated`.
        protocol: How the data was split, in words.
        checksum: A digest of the data.
        deduplicate: Whether the twins of test problems were removed from the training data.
        folds: The number of folds.
        tag: A note for the title, where a report has two benchmarks of the same name.
        file_name: What the title calls a user's file, in place of `file`.
    """

    name: str
    numbers: str
    protocol: str
    checksum: str
    deduplicate: bool
    folds: int
    tag: str = ""
    file_name: str = ""

    @classmethod
    def from_description(cls, data: Mapping[str, Any]) -> "Benchmark":
        """Make the benchmark that the `data` of a `metrics.json` describes."""
        return cls(**{name: data[name] for name in cls._fields if name not in cls._field_defaults})

    @property
    def plain(self) -> "Benchmark":
        """The benchmark without what a report has added for its title."""
        return self._replace(tag="", file_name="")

    @property
    def plain_title(self) -> str:
        """The title without the tag, and so the same in every report."""
        return self.plain.title

    @property
    def title(self) -> str:
        """The name that a report shows, such as `singleeq` or `draw (annotated)`."""
        notes = [
            self.numbers if self.name == "draw" else "",
            "deduplicated" if self.deduplicate else "",
            self.tag,
            "five folds" if self.name == "math23k" and self.folds > 1 else "",
        ]
        name = self.file_name or self.name
        return f"{name} ({', '.join(filter(None, notes))})" if any(notes) else name


class Standing(StrEnum):
    """A group of the summary table. A system competes for "best" only within its group."""

    STANDARD = "Standard protocol"
    COMBINED = "Ensembles, and tests on other candidates"
    EXTRA = "Other or extra training data"
    OUTSIDE = "Outside systems"


class Case(NamedTuple):
    """The facts about a test problem that are the same under every seed, without its text.

    Attributes:
        fold: The fold in which it was tested.
        subset: Its subset, such as `multi_asym`, or None without a gold equation.
        twin: Whether the training or validation data has a twin of it.
        candidates: How many right and wrong candidate equations it has, if the model ranks them.
        tags: Its tags, such as `{"grade": "3"}`.
    """

    fold: int
    subset: str | None
    twin: bool
    candidates: Sequence[int] | None
    tags: Mapping[str, str] = {}


class Reference(NamedTuple):
    """A test problem's text, with its gold equation and gold answer."""

    text: str
    equation: str | None
    answer: Sequence[float]


class Mistake(NamedTuple):
    """The equation and the answer of a wrong prediction, as text."""

    equation: str | None
    answer: str


class Accuracy(NamedTuple):
    """An accuracy from 0 to 1 on `n` problems: its mean and standard deviation over seeds."""

    mean: float
    sd: float | None
    n: int

    @classmethod
    def over_seeds(cls, accuracies: Sequence[float], n: int) -> "Accuracy":
        """Average one accuracy for each seed, on `n` problems. A single seed has no deviation."""
        sd = statistics.stdev(accuracies) if len(accuracies) > 1 else None
        return cls(statistics.fmean(accuracies), sd, n)


@dataclass(eq=False)
class Setup:
    """A model with one choice of settings on one benchmark; the base of `System` and `Trial`.

    Attributes:
        benchmark: What it was measured on.
        settings: Its settings by dotted key, such as `model.dropout`.
        label: The name that a report shows, which `naming.py` makes unique within the benchmark.
        curves: Its learning curves by seed and fold, with a row for each epoch.
        sources: The resolved paths of the folders and files that its results come from.
        file_name: The name of the user's file that it was tested on, if that is known.
    """

    benchmark: Benchmark
    settings: dict[str, Any]
    label: str = field(default="", kw_only=True)
    curves: "dict[tuple[int, int], pandas.DataFrame]" = field(default_factory=dict, kw_only=True)
    sources: set[Path] = field(default_factory=set, kw_only=True)
    file_name: str = field(default="", kw_only=True)

    @property
    def model(self) -> str:
        """The model's name, such as `nt_lstm`."""
        return self.settings["names.model"]


@dataclass(eq=False)
class System(Setup):
    """A setup that was tested, with the outcome of each test problem under each seed.

    A method's `subset` is a key of `subsets`, such as `full`, `multi` or `grade=3`. Results are
    taken only over the seeds in `seeds`.

    Attributes:
        sizes: The data set's numbers of problems, templates and sentences.
        cases: The test problems, by id.
        outcomes: By seed and id, `RIGHT` or a key of `error_causes`.
        confidences: By seed and id, the answer's score in percent.
        references: By id, the text and the gold labels. A file of outcomes has none.
        mistakes: By seed and id, the wrong predictions. A file of outcomes has none.
        is_baseline: Whether the user chose it as the one to test the others against.
    """

    sizes: dict[str, Any]
    cases: dict[str, Case] = field(default_factory=dict)
    outcomes: dict[int, dict[str, str]] = field(default_factory=dict)
    confidences: dict[int, dict[str, int]] = field(default_factory=dict)
    references: dict[str, Reference] = field(default_factory=dict)
    mistakes: dict[int, dict[str, Mistake]] = field(default_factory=dict)
    is_baseline: bool = False

    @classmethod
    def without_results(cls, data: Mapping[str, Any], settings: dict[str, Any]) -> "System":
        """Make an empty system with these settings, on the `data` of a `metrics.json`."""
        sizes = {name: data[name] for name in ("problems", "templates", "sentences")}
        return cls(
            Benchmark.from_description(data), settings, sizes, file_name=data.get("file", "")
        )

    @property
    def embeddings(self) -> str | None:
        """The name of its embeddings, such as `glove`, if it has any."""
        return self.settings.get("names.embeddings")

    @property
    def candidates(self) -> str | None:
        """The name of the source of its candidate equations, such as `ilp`, if it has one.

        `+asym` is appended if copies with the operands of `-` and `/` swapped were added.
        """
        name = self.settings.get("names.candidates")
        return f"{name}+asym" if name and self.settings["candidates.asymmetric"] else name

    @property
    def standing(self) -> Standing:
        """The group of systems that it competes with."""
        if "outside" in self.settings:
            return Standing.OUTSIDE
        if self.settings.keys() & {"trained_on", "continued_from"}:
            return Standing.EXTRA
        if any(key.startswith(("test_", "ensemble")) for key in self.settings):
            return Standing.COMBINED
        return Standing.STANDARD

    @property
    def error_causes(self) -> dict[str, str]:
        """The cause, in words, of each wrong outcome that it can have."""
        return OUTSIDE_ERROR_CAUSES if self.standing is Standing.OUTSIDE else ERROR_CAUSES

    def missing_folds_by_seed(self) -> dict[int, list[int]]:
        """List the folds that were not tested, for each seed that lacks any."""
        all_folds = set(range(self.benchmark.folds))
        missing = {
            seed: sorted(all_folds - {self.cases[id].fold for id in ids})
            for seed, ids in sorted(self.outcomes.items())
            if len(ids) < self.sizes["problems"]  # a mixture tests all folds as one
        }
        return {seed: folds for seed, folds in missing.items() if folds}

    @cached_property
    def lacking_folds(self) -> list[int]:
        """The folds that its accuracy does not cover."""
        return self.missing_folds_by_seed().get(self.seeds[0], [])

    @cached_property
    def seeds(self) -> list[int]:
        """The seeds that count: those with the same problems as the seed that has the most."""
        ids = {seed: self.outcomes[seed].keys() for seed in sorted(self.outcomes)}
        most_ids = max(ids.values(), key=len)
        return [seed for seed in ids if ids[seed] == most_ids]

    @property
    def counted_outcomes(self) -> list[dict[str, str]]:
        """The outcomes by id, for each seed that counts."""
        return [self.outcomes[seed] for seed in self.seeds]

    @cached_property
    def tags(self) -> dict[str, dict[str, list[str]]]:
        """The test problems' ids by tag and value, as in `tags["grade"]["3"]`."""
        cases = {id: self.cases[id] for id in sorted(self.counted_outcomes[0])}
        tags = {}
        for tag in sorted({tag for case in cases.values() for tag in case.tags}):
            ids = defaultdict(list)
            for id, case in cases.items():
                ids[case.tags.get(tag, _UNTAGGED)].append(id)
            tags[tag] = {value: ids[value] for value in sorted(ids, key=natural_order)}
        return tags

    @cached_property
    def subsets(self) -> dict[str, list[str]]:
        """The ids in each of `SUBSETS`, in `without twins`, and in each `tag=value`."""
        ids = sorted(self.counted_outcomes[0])
        subsets = {
            name: [id for id in ids if belongs(self.cases[id].subset, name)] for name in SUBSETS
        }
        subsets[WITHOUT_TWINS] = [id for id in ids if not self.cases[id].twin]
        for tag, values in self.tags.items():
            subsets |= {f"{tag}={value}": members for value, members in values.items()}
        return subsets

    def ids(self, subset: str = "full") -> list[str]:
        """List the ids of a subset's problems. An unknown subset is empty."""
        return self.subsets.get(subset, [])

    def accuracy(self, subset: str = "full") -> Accuracy | None:
        """Pool a subset's accuracy over folds, and average it over seeds; None if it is empty."""
        return self._share_with({RIGHT}, subset)

    def oracle(self, subset: str = "full") -> Accuracy | None:
        """Measure the share of a subset for which the model could have given a right equation.

        The result is None for an empty subset, and for an outside system.
        """
        reachable = self._share_with({RIGHT, RANKED_WRONG}, subset)
        if reachable is None or self.standing is Standing.OUTSIDE:
            return None
        return reachable._replace(sd=None)

    def _share_with(self, wanted: set[str], subset: str) -> Accuracy | None:
        if not (ids := self.ids(subset)):
            return None
        counts = [sum(outcomes[id] in wanted for id in ids) for outcomes in self.counted_outcomes]
        return Accuracy.over_seeds([count / len(ids) for count in counts], len(ids))

    def ranking_key(self, subset: str = "full") -> tuple[bool, float]:
        """Give a key that is larger for a better system: having all folds, and then accuracy."""
        accuracy = self.accuracy(subset)
        return not self.lacking_folds, round(accuracy.mean, 12) if accuracy else -1.0

    def right_shares(self, subset: str = "full") -> dict[str, float]:
        """Give each problem of a subset, by id, the share of the seeds that get it right."""
        counted = self.counted_outcomes
        return {
            id: sum(outcomes[id] == RIGHT for outcomes in counted) / len(counted)
            for id in self.ids(subset)
        }

    def persistent_errors(self) -> dict[str, list[str]]:
        """List the ids of the problems that are wrong under every seed, by cause."""
        errors: dict[str, list[str]] = {cause: [] for cause in self.error_causes.values()}
        counted = self.counted_outcomes
        for id in self.ids():
            letters = [outcomes[id] for outcomes in counted]
            if RIGHT not in letters:
                # `RANKED_WRONG` sorts last, so it is the cause if any seed had the answer in reach.
                errors[self.error_causes[max(letters)]].append(id)
        return errors


class Validation(NamedTuple):
    """The accuracy and the oracle accuracy of one run, on its `n` validation problems."""

    seed: int
    folds: Sequence[int]
    n: int
    accuracy: float
    oracle: float


@dataclass(eq=False)
class Trial(Setup):
    """A setup that was run with `test=false`, with the validation results of each of its runs."""

    validations: list[Validation] = field(default_factory=list)

    def folds_of(self, seed: int) -> set[int]:
        """Collect the folds that were run with a seed."""
        return {fold for run in self.validations if run.seed == seed for fold in run.folds}

    @property
    def all_seeds(self) -> list[int]:
        """The seeds of all its runs, whether they count or not."""
        return sorted({run.seed for run in self.validations})

    @property
    def folds(self) -> set[int]:
        """The folds of the seed that has the most."""
        return max(map(self.folds_of, self.all_seeds), key=len)

    @property
    def seeds(self) -> list[int]:
        """The seeds that count: those with the same folds as the seed that has the most."""
        return [seed for seed in self.all_seeds if self.folds_of(seed) == self.folds]

    def accuracy(self, measure: str = "accuracy") -> Accuracy:
        """Pool a validation result over the folds, and average it over the seeds.

        Args:
            measure: The field of `Validation` to average, `accuracy` or `oracle`.
        """
        accuracies = []
        for seed in self.seeds:
            runs = [run for run in self.validations if run.seed == seed]
            size = sum(run.n for run in runs)
            accuracies.append(sum(run.n * getattr(run, measure) for run in runs) / size)
        return Accuracy.over_seeds(accuracies, size)


AnySetup = TypeVar("AnySetup", bound=Setup)


def by_benchmark(setups: Iterable[AnySetup]) -> dict[Benchmark, list[AnySetup]]:
    """Group systems or trials by their benchmark, keeping their order."""
    groups = defaultdict(list)
    for setup in setups:
        groups[setup.benchmark].append(setup)
    return dict(groups)


def natural_order(text: str) -> str:
    """Make a sort key of a text that puts "grade 2" before "grade 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text)

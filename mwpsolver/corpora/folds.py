"""A data set as one run uses it: its folds, its validation part, and where its files are."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from mwpsolver.corpora.audit import sizes
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.mix import Mix
from mwpsolver.corpora.overlap import without_twins
from mwpsolver.corpora.splits import Split, each_alone, hold_out
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, MwpError
from mwpsolver.support.ranges import Count, Share
from mwpsolver.support.registry import Spec, build_part


@dataclass(frozen=True)
class Folds:
    """The folds of a data set that a run trains on, each with a validation part.

    Args:
        corpus: The data set.
        valid_fraction: The share of the training part to validate on, where the data set has no
            validation part of its own.
        split_seed: Decides which training problems are used for validation.
        deduplicate: Whether to drop the twins of test problems from training and validation.
            Twins differ only in numbers, case, spacing and punctuation.
        reshuffle: Whether to draw new training and validation parts, for hyperparameter tuning.
            `fold` draws them from the fold's own two parts, pooled. `whole` draws them from all
            problems, which leaves no test part. `no` keeps the data set's parts.
    """

    corpus: Corpus
    valid_fraction: Share = 0.1
    split_seed: Count = 0
    deduplicate: bool = False
    reshuffle: str = "no"

    @classmethod
    def from_spec(cls, data: Spec) -> "Folds":
        """Build the corpus and its folds from the `data` config, which holds the keys of both."""
        own = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        shared = own | {"fold": data.get("fold", 0)}
        corpus_spec = {key: value for key, value in data.items() if key not in shared}
        return cls(build_part("data", corpus_spec, **shared), **own)

    def __post_init__(self) -> None:
        if self.reshuffle not in ("no", "fold", "whole"):
            raise ConfigError(f"data.reshuffle must be no, fold or whole, not {self.reshuffle!r}")

    @property
    def weights(self) -> dict[str, float]:
        """The sampling weight of each data set in a `Mix`, by name. It is empty without weights."""
        return self.corpus.weights if isinstance(self.corpus, Mix) else {}

    def split(self, fold: int) -> Split:
        """Return the parts of fold number `fold`, from 0, after `reshuffle` and `deduplicate`.

        If that leaves no validation part, `valid_fraction` of the training part is set aside.
        """
        if isinstance(self.corpus, FileCorpus) and self.reshuffle != "whole":
            self.corpus.require_split()
        return self.completed(self.corpus.split(fold))

    def completed(self, parts: Split) -> Split:
        """Apply `reshuffle`, `deduplicate` and `valid_fraction` to a data set's own `parts`."""
        train, valid, test = parts.train, parts.valid, parts.test
        if self.reshuffle == "whole":
            train, valid, test = self.corpus.problems, [], []
        elif self.reshuffle == "fold":
            train, valid = [*train, *valid], []
        if self.deduplicate:
            train, valid = without_twins(train, test), without_twins(valid, test)
        if not valid:
            corpus = self.corpus
            group_of = corpus.group_of if isinstance(corpus, FileCorpus | Mix) else each_alone
            train, valid = hold_out(train, self.valid_fraction, self.split_seed, group_of)
        return Split(train, valid, test)

    @cached_property
    def description(self) -> dict[str, Any]:
        """The data set's name, checksum, protocol and sizes, which are saved with each result."""
        description = self._describe_members()
        if isinstance(self.corpus, FileCorpus):
            description["file"] = self.corpus.path.resolve().name
        return description | {
            "name": self.corpus.name,
            "checksum": self.corpus.checksum,
            "protocol": self.corpus.protocol,
            "numbers": self.corpus.numbers,
            "folds": self.corpus.folds,
            "deduplicate": self.deduplicate,
            "skipped_rows": self.corpus.skipped_rows,
            **sizes(self.corpus.problems),
        }

    def _describe_members(self) -> dict[str, Any]:
        """Name the members that a mixture learns from, and describe each that it tests on."""
        mix = self.corpus
        if not isinstance(mix, Mix):
            return {}
        tests = {name: Folds(mix.members[name]).description for name in mix.test}
        for name in filter(mix.takes_whole, mix.test):
            tests[name] |= {"protocol": "all its problems", "folds": 1}
        return {"trained_on": list(dict.fromkeys([*mix.train, *mix.valid])), "tests": tests}


def files_in(corpus: Corpus) -> dict[str, FileCorpus]:
    """Return the user's files in a data set by name: the set itself, or a mixture's members."""
    members = corpus.members if isinstance(corpus, Mix) else {corpus.name: corpus}
    return {name: member for name, member in members.items() if isinstance(member, FileCorpus)}


def ids_in_file(corpus: Corpus, name: str, problems: Sequence[Problem]) -> list[str]:
    """Return the ids that some `problems` of a data set have in the file `name` of `files_in`."""
    if not isinstance(corpus, Mix):
        return [problem.id for problem in problems]
    return [it.id.removeprefix(f"{name}/") for it in problems if it.data_set == name]


def description_with_locations(folds: Folds) -> dict[str, Any]:
    """Return `folds.description`, with the absolute paths of files that were named relatively.

    They stand under `locations`, by the name of the data set or of the mixture's member.
    """
    paths = {name: file.path for name, file in files_in(folds.corpus).items()}
    found = {name: str(path.resolve()) for name, path in paths.items() if not path.is_absolute()}
    return folds.description | ({"locations": found} if found else {})


def relocated(data: Spec, description: dict[str, Any]) -> Spec:
    """Point a run's `data` settings at the files that it was trained on.

    Args:
        data: The settings that the run stored, whose paths may be relative.
        description: What `description_with_locations` returned when the run was trained.

    Returns:
        The settings with the recorded absolute paths. They are unchanged if they lead to the same
        data from the current directory, or if none of the recorded files exists.
    """
    recorded = description.get("locations", {})
    found = {name: path for name, path in recorded.items() if Path(path).exists()}
    if not found:
        return data
    with suppress(MwpError):
        if Folds.from_spec(data).corpus.checksum == description["checksum"]:
            return data
    if "path" in data:
        return data | {"path": found[description["name"]]}
    options = data.get("options") or {}
    moved = {name: options.get(name, {}) | {"path": path} for name, path in found.items()}
    return data | {"options": options | moved}

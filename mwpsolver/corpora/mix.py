"""`data=mix`: training on several data sets and files, and testing on others.

Twins are problems that differ only in numbers, case, spacing and punctuation.
"""

import logging
from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.overlap import without_twins
from mwpsolver.corpora.splits import Split, each_alone, hold_out
from mwpsolver.problems.problem import Problem
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.ranges import Count, Share
from mwpsolver.support.storage import digest

log = logging.getLogger(__name__)

SOURCE = "source"
"""The tag that names the member that a problem comes from, as `Problem.data_set` does."""


class ComposedCorpus(Corpus):
    """A data set with one fixed split, which is put together from parts of other data sets."""

    @property
    @abstractmethod
    def parts(self) -> Split:
        """The training, validation and test parts. A subclass should cache them."""

    def read(self) -> list[Problem]:
        """Return the problems of the three `parts` as one list."""
        return [*self.parts.train, *self.parts.valid, *self.parts.test]

    def split(self, fold: int) -> Split:
        """Return `parts`, whatever `fold` is."""
        return self.parts


class Mix(ComposedCorpus):
    """A mixture of data sets and files, its members, each used for training, validation or test.

    A member with a fixed split gives the parts that it is listed for. Any other member (a data set
    in folds, or a file without its own split) gives all its problems. But if such a member is
    tested on and also trained or validated on, the parts of its first fold are used.

    Twins of test problems are dropped from training and validation, and twins of validation
    problems from training. A problem's id becomes `MEMBER/ID`.

    Args:
        train: The members to train on. Each is a data set's name or a file's path.
        test: The members to test on. Each is reported apart.
        valid: The members to validate on; by default those of `train`.
        weights: For each of `train`, how often an epoch has each of its problems, on average.
        options: The members' own settings, such as `{"generated": {"count": 5000}}`.
        valid_fraction: The share of a member's training part to validate on, where it has no
            validation part of its own.
        split_seed: Decides which problems are set aside by `valid_fraction`.
        keep_twins: The setting of that name for each member that is a user's file.
    """

    name = "mix"

    def __init__(
        self,
        train: Sequence[str],
        test: Sequence[str] = (),
        valid: Sequence[str] | None = None,
        weights: Sequence[float] | None = None,
        options: Mapping[str, Mapping[str, Any]] | None = None,
        valid_fraction: Share = 0.1,
        split_seed: Count = 0,
        keep_twins: bool | None = None,
    ) -> None:
        self.train, self.test = _checked_names(train, "train"), _checked_names(test, "test")
        self.valid = self.train if valid is None else _checked_names(valid, "valid")
        self.weights = _checked_weights(weights, self.train)
        self.valid_fraction, self.split_seed = valid_fraction, split_seed
        names = dict.fromkeys([*self.train, *self.valid, *self.test])
        options = options or {}
        if unknown := options.keys() - names.keys():
            raise ConfigError(f"data.options names {min(unknown)}, which is not in the mixture")
        self.keep_twins = keep_twins is not False
        self.members = {
            name: _build_member(name, options.get(name, {}), self.keep_twins) for name in names
        }

    @property
    def protocol(self) -> str:
        """The words that name the members that are trained on and those that are tested on."""
        tested = f", tested on {' and '.join(self.test)}" if self.test else ""
        return f"trained on {' and '.join(self.train)}{tested}"

    @property
    def skipped_rows(self) -> int:
        """The number of faulty rows that the members left out, in total."""
        return sum(member.skipped_rows for member in self.members.values())

    def paths(self) -> list[Path]:
        """Return the files of all the members, and download those that are missing."""
        return [path for member in self.members.values() for path in member.paths()]

    @cached_property
    def checksum(self) -> str:
        """A hash of the members' names and checksums."""
        return digest([(name, member.checksum) for name, member in self.members.items()])

    @cached_property
    def problems(self) -> list[Problem]:
        """The problems of all three parts, which are read once and kept in memory."""
        return self.read()  # not cached on disk, since a member may be a user's private file

    @cached_property
    def parts(self) -> Split:
        """The members' parts joined together, with no twins between one part and another."""
        splits = {name: self._split_member(name) for name in self.members}
        train = [_in_member(problem, name) for name in self.train for problem in splits[name].train]
        valid = [_in_member(problem, name) for name in self.valid for problem in splits[name].valid]
        test = [_in_member(problem, name) for name in self.test for problem in splits[name].test]
        valid = _drop_twins(valid, test, "test")
        train = _drop_twins(_drop_twins(train, test, "test"), valid, "validation")
        return Split(train, valid, test)

    def group_of(self, problem: Problem) -> Hashable:
        """Return a key that the problems share which must be drawn into the same part."""
        member = self.members[problem.data_set]
        return member.group_of(problem) if isinstance(member, FileCorpus) else problem.id

    def takes_whole(self, name: str) -> bool:
        """Tell whether the member `name` gives all its problems, rather than parts of its split."""
        member = self.members[name]
        is_fixed = member.is_split if isinstance(member, FileCorpus) else member.folds == 1
        must_be_split = name in self.test and name in (*self.train, *self.valid)
        return not (is_fixed or must_be_split)

    def _split_member(self, name: str) -> Split:
        """Split a member, and check that it has each part that it is listed for."""
        member, is_trained = self.members[name], name in self.train
        if member.numbers == "annotated":
            raise ConfigError(f"a mixture reads raw text, so {name} cannot have annotated numbers")
        if not self.takes_whole(name):
            if isinstance(member, FileCorpus):
                member.require_split()
            parts = member.split(0)
        elif is_trained:
            parts = Split(member.problems, [], [])
        else:
            parts = Split([], member.problems, member.problems)
        if name in self.valid and not parts.valid:
            group_of = member.group_of if isinstance(member, FileCorpus) else each_alone
            train, valid = hold_out(parts.train, self.valid_fraction, self.split_seed, group_of)
            parts = Split(train, valid, parts.test)
        if is_trained and not parts.train:
            raise ConfigError(f"{name} has no training part")
        if name in self.valid and not (is_trained or parts.valid):
            raise ConfigError(f"{name} has no validation part")
        if name in self.test and not parts.test:
            raise ConfigError(f"{name} has no test part")
        return parts


def _drop_twins(problems: list[Problem], others: list[Problem], part: str) -> list[Problem]:
    """Return the `problems` that have no twin in `others`, and log how many each member loses.

    `part` is the name that the log gives `others`: `test` or `validation`.
    """
    kept = without_twins(problems, others)
    dropped = Counter(problem.data_set for problem in problems)
    dropped -= Counter(problem.data_set for problem in kept)
    for name, count in dropped.items():
        log.info("Dropping %d problems of %s that are twins of %s problems", count, name, part)
    return kept


def _checked_names(names: object, key: str) -> list[str]:
    listed = [names] if isinstance(names, str) else names
    if not isinstance(listed, list | tuple) or (key == "train" and not listed):
        raise ConfigError(f'data.{key} must list data sets or files, as in "data.{key}=[mawps]"')
    if len(set(map(str, listed))) < len(listed):
        raise ConfigError(f"data.{key} names a member twice; data.weights can repeat one")
    return list(map(str, listed))


def _checked_weights(weights: object, train: Sequence[str]) -> dict[str, float]:
    if weights is None:
        return {}
    if not (
        isinstance(weights, list | tuple)
        and len(weights) == len(train)
        and all(type(weight) in (int, float) and 0 < weight <= 1000 for weight in weights)
    ):
        raise ConfigError(
            "data.weights must list a number from above 0 to 1000 for each of data.train"
        )
    return dict(zip(train, weights, strict=True))


def _build_member(name: str, options: Mapping[str, Any], keep_twins: bool) -> Corpus:
    """Build the data set that is registered as `name`, or else take `name` for a file's path."""
    known = registry.names("data")
    if name in known:
        shared = {"keep_twins": keep_twins} if name in ("file", "mix") else {}
        return registry.build_part("data", {"kind": name, **shared, **options})
    if not Path(options.get("path", name)).expanduser().exists():
        raise ConfigError(f"{name} is no file, and no data set: {', '.join(known)}")
    return registry.build_part(
        "data", {"kind": "file", "path": name, "keep_twins": keep_twins, **options}
    )


def _in_member(problem: Problem, member: str) -> Problem:
    """Record a problem's member in its id, in `data_set` and in the tag `source`.

    A tag `source` that the problem already has is kept as `original_source`.
    """
    taken = dict(problem.tags)
    free_name = SOURCE
    while free_name in taken:
        free_name = f"original_{free_name}"
    tags = [(free_name if name == SOURCE else name, value) for name, value in problem.tags]
    return replace(
        problem, id=f"{member}/{problem.id}", tags=((SOURCE, member), *tags), data_set=member
    )

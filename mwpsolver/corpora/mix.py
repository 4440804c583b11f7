"""`data=mix`: training on several data sets and files, and testing on others."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.overlap import without_twins
from mwpsolver.corpora.splits import Split, hold_out
from mwpsolver.problems.problem import Problem
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import digest

log = logging.getLogger(__name__)

SOURCE = "source"
"""The tag that names a problem's data set. Its id starts with that name and a slash."""


class Mix(Corpus):
    """Each member is a data set's name or a file's path.

    A member with a fixed split gives the part that it is listed for. Any other gives all its
    problems, unless it is both trained and tested on: then its first fold is used. Validation is
    by default that of each training member, its own or a share cut from it.
    """

    name = "mix"

    def __init__(
        self,
        train: Sequence[str],
        test: Sequence[str] = (),
        valid: Sequence[str] | None = None,
        weights: Sequence[float] | None = None,
        options: Mapping[str, Mapping[str, Any]] | None = None,
        valid_fraction: float = 0.1,
        split_seed: int = 0,
    ) -> None:
        self.train, self.test = _listed(train, "train"), _listed(test, "test")
        self.valid = self.train if valid is None else _listed(valid, "valid")
        self.weights = _weights(weights, self.train)
        self.valid_fraction, self.split_seed = valid_fraction, split_seed
        names, options = dict.fromkeys([*self.train, *self.valid, *self.test]), options or {}
        if strangers := options.keys() - names.keys():
            raise ConfigError(f"data.options names {min(strangers)}, which is not in the mixture")
        self.members = {name: _member(name, options.get(name, {})) for name in names}

    @property
    def protocol(self) -> str:
        tested = f", tested on {' and '.join(self.test)}" if self.test else ""
        return f"trained on {' and '.join(self.train)}{tested}"

    @property
    def skipped_rows(self) -> int:
        return sum(member.skipped_rows for member in self.members.values())

    def paths(self) -> list[Path]:
        return [path for member in self.members.values() for path in member.paths()]

    @cached_property
    def checksum(self) -> str:
        return digest([(name, member.checksum) for name, member in self.members.items()])

    @cached_property
    def problems(self) -> list[Problem]:
        return self.read()

    def read(self) -> list[Problem]:
        return [*self._parts.train, *self._parts.valid, *self._parts.test]

    def split(self, fold: int) -> Split:
        return self._parts

    @cached_property
    def _parts(self) -> Split:
        parts = {name: self._parts_of(name) for name in self.members}
        train, valid, test = (
            [_marked(problem, name) for name in names for problem in getattr(parts[name], part)]
            for part, names in (("train", self.train), ("valid", self.valid), ("test", self.test))
        )
        valid = _dropping_twins(valid, test, "test")
        train = _dropping_twins(_dropping_twins(train, test, "test"), valid, "validation")
        return Split(train, valid, test)

    def takes_whole(self, name: str) -> bool:
        member = self.members[name]
        is_fixed = member.is_split if isinstance(member, FileCorpus) else member.folds == 1
        return not (is_fixed or (name in self.test and name in (*self.train, *self.valid)))

    def _parts_of(self, name: str) -> Split:
        member, is_trained, is_tested = self.members[name], name in self.train, name in self.test
        if member.numbers == "annotated":
            raise ConfigError(f"a mixture reads raw text, so {name} cannot have annotated numbers")
        if not self.takes_whole(name):
            parts = member.split(0)
        elif is_trained:
            parts = Split(member.problems, [], [])
        else:
            parts = Split([], member.problems, member.problems)
        if name in self.valid and not parts.valid:
            parts = Split(*hold_out(parts.train, self.valid_fraction, self.split_seed), parts.test)
        if is_trained and not parts.train:
            raise ConfigError(f"{name} has no training part")
        if name in self.valid and not (is_trained or parts.valid):
            raise ConfigError(f"{name} has no validation part")
        if is_tested and not parts.test:
            raise ConfigError(f"{name} has no test part")
        return parts


def _dropping_twins(problems: list[Problem], others: list[Problem], part: str) -> list[Problem]:
    kept = without_twins(problems, others)
    dropped = Counter(problem.data_set for problem in problems)
    dropped -= Counter(problem.data_set for problem in kept)
    for name, count in dropped.items():
        log.info("Dropping %d problems of %s that are twins of %s problems", count, name, part)
    return kept


def _listed(names: object, key: str) -> list[str]:
    listed = [names] if isinstance(names, str) else names
    if not isinstance(listed, list | tuple) or (key == "train" and not listed):
        raise ConfigError(f'data.{key} must list data sets or files, as in "data.{key}=[mawps]"')
    if len(set(map(str, listed))) < len(listed):
        raise ConfigError(f"data.{key} names a member twice; data.weights can repeat one")
    return list(map(str, listed))


def _weights(weights: object, train: Sequence[str]) -> dict[str, float]:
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


def _member(name: str, options: Mapping[str, Any]) -> Corpus:
    if name in (known := registry.names("data")):
        return registry.build_part("data", {"kind": name, **options})
    if not Path(options.get("path", name)).expanduser().exists():
        raise ConfigError(f"{name} is no file, and no data set: {', '.join(known)}")
    return registry.build_part("data", {"kind": "file", "path": name, **options})


def _marked(problem: Problem, source: str) -> Problem:
    tags = tuple(tag for tag in problem.tags if tag[0] != SOURCE)
    return replace(
        problem, id=f"{source}/{problem.id}", tags=((SOURCE, source), *tags), data_set=source
    )

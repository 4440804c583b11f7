"""A data set as one run sees it: which folds, and how validation is cut."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from mwpsolver.corpora.audit import sizes
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.mix import Mix
from mwpsolver.corpora.overlap import without_twins
from mwpsolver.corpora.splits import Split, hold_out
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import Spec, build_part


@dataclass(frozen=True)
class Folds:
    corpus: Corpus
    fold: int | str = 0
    """A fold's number, or `all`."""
    valid_fraction: float = 0.1
    """Cut from the training part, unless the data set has its own validation part."""
    split_seed: int = 0
    deduplicate: bool = False
    """Drop from training and validation the twins of test problems."""
    reshuffle: str = "no"
    """For tuning: cut training and validation afresh from the fold's non-test problems
    (`fold`), or from the `whole` data set, which leaves no test part."""

    @classmethod
    def from_spec(cls, data: Spec) -> "Folds":
        """The `data` config has the arguments of a corpus, and ours."""
        own = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        spec = {key: value for key, value in data.items() if key not in own}
        return cls(build_part("data", spec, **own), **own)

    def __post_init__(self) -> None:
        count = self.corpus.folds
        if self.fold != "all" and (type(self.fold) is not int or not 0 <= self.fold < count):
            choices = f"0 to {count - 1}" if count > 1 else "0"
            raise ConfigError(
                f"{self.corpus.name} has no fold {self.fold}: data.fold is {choices}, or all"
            )
        if self.reshuffle not in ("no", "fold", "whole"):
            raise ConfigError(f"data.reshuffle must be no, fold or whole, not {self.reshuffle!r}")

    @property
    def fold_numbers(self) -> Sequence[int]:
        return [self.fold] if isinstance(self.fold, int) else range(self.corpus.folds)

    @property
    def weights(self) -> dict[str, float]:
        return self.corpus.weights if isinstance(self.corpus, Mix) else {}

    def split(self, fold: int) -> Split:
        parts = self.corpus.split(fold)
        train, valid, test = parts.train, parts.valid, parts.test
        if self.reshuffle == "whole":
            train, valid, test = self.corpus.problems, [], []
        elif self.reshuffle == "fold":
            train, valid = [*train, *valid], []
        if self.deduplicate:
            train, valid = without_twins(train, test), without_twins(valid, test)
        if not valid:
            train, valid = hold_out(train, self.valid_fraction, self.split_seed)
        return Split(train, valid, test)

    @cached_property
    def description(self) -> dict[str, Any]:
        """What a result is about, as it is saved with that result."""
        return self._members() | {
            "name": self.corpus.name,
            "checksum": self.corpus.checksum,
            "protocol": self.corpus.protocol,
            "numbers": self.corpus.numbers,
            "folds": self.corpus.folds,
            "deduplicate": self.deduplicate,
            "skipped_rows": self.corpus.skipped_rows,
            **sizes(self.corpus.problems),
        }

    def _members(self) -> dict[str, Any]:
        if not isinstance(mix := self.corpus, Mix):
            return {}
        whole = {"protocol": "all its problems", "folds": 1}
        tests = {
            name: Folds(mix.members[name]).description | (whole if mix.takes_whole(name) else {})
            for name in mix.test
        }
        return {"trained_on": list(dict.fromkeys([*mix.train, *mix.valid])), "tests": tests}

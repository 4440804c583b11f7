"""A data set as one run sees it: which folds, and how validation is cut."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mwpsolver.corpora.audit import sizes
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.corpora.splits import Split, hold_out
from mwpsolver.errors import ConfigError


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
    def numbers(self) -> Sequence[int]:
        return [self.fold] if isinstance(self.fold, int) else range(self.corpus.folds)

    def split(self, fold: int) -> Split:
        parts = self.corpus.split(fold)
        train, valid, test = parts.train, parts.valid, parts.test
        if self.reshuffle == "whole":
            train, valid, test = self.corpus.problems, [], []
        elif self.reshuffle == "fold":
            train, valid = [*train, *valid], []
        if self.deduplicate:
            tested = set(map(twin_key, test))
            train, valid = (
                [it for it in part if twin_key(it) not in tested] for part in (train, valid)
            )
        if not valid:
            train, valid = hold_out(train, self.valid_fraction, self.split_seed)
        return Split(train, valid, test)

    @cached_property
    def description(self) -> dict[str, Any]:
        """What a result is about, as it is saved with that result."""
        return {
            "name": self.corpus.name,
            "checksum": self.corpus.checksum,
            "protocol": self.corpus.protocol,
            "numbers": self.corpus.numbers,
            "folds": self.corpus.folds,
            "deduplicate": self.deduplicate,
            "skipped_rows": self.corpus.skipped_rows,
            **sizes(self.corpus.problems),
        }

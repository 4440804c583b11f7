"""Read `data=file`: a user's own file, or a folder of train, valid and test files."""

import logging
import math
import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.corpora.splits import Split, groups_of, hold_out, partition, seeded_fold
from mwpsolver.files.columns import PART_NAMES, Columns, column_hint
from mwpsolver.files.opening import SUFFIXES
from mwpsolver.files.records import ReadOptions
from mwpsolver.files.rows import Row, read_rows, with_tags
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, DataError, ProblemError
from mwpsolver.support.ranges import Count, NonNegative, PositiveCount
from mwpsolver.support.storage import digest, file_digest

log = logging.getLogger(__name__)

_TEST_FRACTION = 0.2
_ROWS_SHOWN = 20
_SHARD = re.compile(r"-\d+-of-\d+")  # as in train-00000-of-00002.parquet


class _Contents(NamedTuple):
    """Everything that was read from the files.

    Args:
        problems: The problem of every readable row, even a rejected one, each with its own id.
        parts: For each problem `train`, `valid` or `test`, or None if the files have no split.
        rejected: The ids of the problems that a check from `reject` has refused.
        bad_rows: How many rows were unreadable or rejected.
    """

    problems: list[Problem]
    parts: list[str | None]
    rejected: set[str]
    bad_rows: int


def protocol_in_words(protocol: str) -> str:
    """Reword a stored protocol for people. Runs are matched by the stored words, which stay."""
    if not (drawn := re.fullmatch(r"([\d.]+) of the problems(, drawn .*)", protocol)):
        return protocol
    share = float(drawn[1])
    return "all its problems" if share == 1 else f"{100 * share:g}% of the problems{drawn[2]}"


class FileCorpus(Corpus):
    """A data set in a user's own files. docs/own-data.md describes the formats.

    It keeps the split that a `split` column or the files' names give, and otherwise draws one.

    Args:
        path: A file, or a folder whose files have `train`, `valid` or `test` in their names.
        test_fraction: The share of the problems to test on, if the files have no split.
        test_seed: The seed that draws the test part or the folds.
        skip_bad_rows: Whether to leave out faulty rows with a warning, rather than raise an error.
        encoding: The text encoding, such as `cp1251`. None detects it.
        decimal: The decimal mark, `point` or `comma`, where the file leaves it ambiguous.
        sheet: The sheet to read, in a workbook that has problems on several.
        columns: Headings for fields that lack their usual names, such as `{"text": "Task"}`.
        folds: The number of folds for cross-validation. With 1, `test_fraction` applies.
        keep_twins: Whether twins, which differ only in numbers, case, spacing and punctuation,
            stay together in every part that is drawn. None means yes; `train` replaces it by the
            choice of a run that it goes on from.
    """

    name = "file"

    def __init__(
        self,
        path: str,
        test_fraction: NonNegative = _TEST_FRACTION,
        test_seed: Count = 0,
        skip_bad_rows: bool = False,
        encoding: str | None = None,
        decimal: str | None = None,
        sheet: str | None = None,
        columns: Mapping[str, str | int | None] | None = None,
        folds: PositiveCount = 1,
        keep_twins: bool | None = None,
    ) -> None:
        self.path = Path(str(path)).expanduser()
        self.options = ReadOptions(encoding, decimal, sheet, Columns(columns))
        self.test_fraction, self.seed, self.folds = test_fraction, test_seed, folds
        self.skip_bad_rows, self.keep_twins = skip_bad_rows, keep_twins is not False
        self._checks: list[Callable[[Problem], None]] = []
        if type(folds) is not int or folds < 1:
            raise ConfigError(f"data.folds must be a whole number from 1, not {folds!r}")
        has_both = folds > 1 and test_fraction != _TEST_FRACTION
        if has_both and not math.isclose(test_fraction, 1 / folds):
            raise ConfigError(
                f"data.folds={folds} tests on 1/{folds} of the problems at a time, which "
                f"contradicts data.test_fraction={test_fraction}; give only one of them"
            )
        if not self.path.exists():
            raise DataError(f"no such file or folder: {self.path}")

    def reject(self, check: Callable[[Problem], None]) -> None:
        """Make a bad row of each problem for which `check` raises `ProblemError`.

        Skipping such rows moves no other problem to another part, so a file has the same split
        for every model.
        """
        self._checks.append(check)
        for cached in ("_contents", "problems"):
            vars(self).pop(cached, None)

    def paths(self) -> list[Path]:
        """Return the one file, or the folder's training, validation and test files."""
        return list(self._files())

    def _files(self) -> dict[Path, str | None]:
        """Map each file to the part that its name gives it. A single file has None."""
        if not self.path.is_dir():
            return {self.path: None}
        found: dict[Path, str | None] = {}
        name_of_part: dict[str, str] = {}  # the shards of a part share one name
        for file in sorted(self.path.iterdir()):
            words = (word.removesuffix("set") for word in re.split(r"[^a-z]+", file.stem.lower()))
            parts = [PART_NAMES[word] for word in words if word in PART_NAMES]
            if parts and file.suffix.lower() in SUFFIXES and not file.name.startswith((".", "~$")):
                name = _SHARD.sub("", file.name)
                if len(parts) > 1 or name_of_part.setdefault(parts[0], name) != name:
                    rule = "must have one file for each part"
                    raise DataError(f"{self.path} {rule}; see {file.name}")
                found[file] = parts[0]
        if not found:
            raise DataError(f"{self.path} has no train, valid or test file, such as train.csv")
        return found

    def rows(self) -> Iterator[Row]:
        """Yield every row of the files, good or bad, without keeping any in memory."""
        for file, part in self._files().items():
            for row in read_rows(file, self.options):
                yield row._replace(part=part or row.part)

    @cached_property
    def _contents(self) -> _Contents:
        """Read and check all rows, and raise `DataError` for bad ones unless they are skipped."""
        rows = list(self.rows())
        is_split = any(row.part for row in rows)
        rows = [self._check_row(row, is_split) for row in rows]
        if bad := [row for row in rows if row.error]:
            if not self.skip_bad_rows:
                raise DataError(_describe_bad_rows(bad, self.path))
            log.warning("Skipping %d bad rows, such as %s: %s", len(bad), bad[0], bad[0].error)
        if len(bad) == len(rows):
            raise DataError(f"{self.path} has no problems")
        _warn_of_doubtful_rows([row for row in rows if not row.error])
        readable = [row for row in rows if row.problem]
        problems = with_tags(_with_distinct_ids(readable), [row.possible_tags for row in readable])
        self._check_folds(is_split, len(problems))
        rejected = {
            problem.id for problem, row in zip(problems, readable, strict=True) if row.error
        }
        return _Contents(problems, [row.part for row in readable], rejected, len(bad))

    def _check_row(self, row: Row, is_split: bool) -> Row:
        """Return the row, with an `error` if it lacks its part or fails a check from `reject`."""
        if row.problem is None:
            return row
        if is_split and not row.part:
            return row._replace(problem=None, error="the split is missing")
        try:
            for check in self._checks:
                check(row.problem)
        except ProblemError as error:
            return row._replace(error=str(error))
        return row

    def _check_folds(self, is_split: bool, count: int) -> None:
        """Refuse several folds for files with their own split, and more folds than problems."""
        if self.folds > 1 and is_split:
            way_out = "give one file" if self.path.is_dir() else f"use {column_hint('split', '')}"
            raise ConfigError(
                f"data.folds={self.folds} contradicts the own split of {self.path}; "
                f"leave data.folds out, or {way_out}"
            )
        if self.folds > count:
            raise ConfigError(f"data.folds={self.folds}, but {self.path} has {count} problems")

    def read(self) -> list[Problem]:
        """Return the problems of all the good rows."""
        return self._without_rejected(self._contents.problems)

    def _without_rejected(self, problems: Sequence[Problem]) -> list[Problem]:
        return partition(problems, self._contents.rejected)[0]

    @cached_property
    def problems(self) -> list[Problem]:
        """The problems of the good rows, which are read once and kept in memory."""
        return self.read()  # never cached on disk: a user's file changes, and may be private

    @cached_property
    def checksum(self) -> str:
        """A hash of the files, the part that each is for, and the chosen sheet and columns.

        The encoding and the decimal mark are left out. However they are read, these are the same
        rows, and a model that was trained on some must not be tested on them as if they were new.
        """
        files = [(part, file_digest(file)) for file, part in self._files().items()]
        return digest(files, self.options.sheet, *sorted(self.options.columns.chosen.items()))

    @property
    def is_split(self) -> bool:
        """This is true if a `split` column or the files' names assign the problems to parts."""
        return self._contents.parts[0] is not None

    @property
    def protocol(self) -> str:
        """The words that say whether the split is the files' own or was drawn, and how."""
        if self.is_split:
            return "the file's own split"
        if self.is_undivided:
            return "no split, as all its problems are twins"
        drawn = f"drawn with seed {self.seed}"
        if (self.folds > 1 or 0 < self.test_fraction < 1) and self._has_groups:
            drawn += ", with twins together"
        if self.folds > 1:
            return f"{self.folds} folds, {drawn}"
        return f"{self.test_fraction:.4g} of the problems, {drawn}"

    def group_of(self, problem: Problem) -> Hashable:
        """Return a key that the problems share which must be drawn into the same part."""
        return twin_key(problem) if self.keep_twins else problem.id

    @cached_property
    def _group_count(self) -> int:
        return len(groups_of(self._contents.problems, self.group_of))

    @property
    def _has_groups(self) -> bool:
        """This is true if any problems must stay together."""
        return self._group_count < len(self._contents.problems)

    @property
    def is_undivided(self) -> bool:
        """This is true if a test part is asked for, but all the problems must stay together."""
        is_drawn = not self.is_split and self.folds == 1 and 0 < self.test_fraction < 1
        return is_drawn and self._has_groups and self._group_count == 1

    def require_split(self) -> None:
        """Raise `DataError` if the file `is_undivided`, so that no run goes without its test."""
        if self.is_undivided:
            groups_of(self._contents.problems, self.group_of, least=2)

    @property
    def skipped_rows(self) -> int:
        """The number of rows that were unreadable, or that a check from `reject` refused."""
        return self._contents.bad_rows

    def split(self, fold: int) -> Split:
        """Return the files' own parts, or else draw a test part and leave validation empty.

        A file that `is_undivided` has only a training part.
        """
        problems = self._contents.problems
        valid: list[Problem] = []
        if self.is_split:
            placed = list(zip(problems, self._contents.parts, strict=True))
            train = [problem for problem, part in placed if part == "train"]
            valid = [problem for problem, part in placed if part == "valid"]
            test = [problem for problem, part in placed if part == "test"]
        elif self.folds > 1:
            dealt = seeded_fold(problems, fold, self.folds, self.seed, self.group_of)
            train, test = list(dealt.train), list(dealt.test)
        elif self.test_fraction == 1:
            train, test = [], problems
        elif self.is_undivided:
            train, test = problems, []
        else:
            train, test = hold_out(problems, self.test_fraction, self.seed, self.group_of)
        return Split(*map(self._without_rejected, (train, valid, test)))


def _with_distinct_ids(rows: Sequence[Row]) -> list[Problem]:
    """Return the rows' problems, adding the file and row number to each id that is repeated."""
    by_id: dict[str, Problem] = {}
    for number, row in enumerate(rows, 1):
        if problem := row.problem:
            if problem.id in by_id:
                problem = replace(problem, id=f"{problem.id} ({row.file.name}, row {number})")
            by_id[problem.id] = problem
    return list(by_id.values())


def _warn_of_doubtful_rows(rows: Sequence[Row]) -> None:
    """Warn of rows whose text has no numbers, and of rows whose equation is unreadable."""
    if without_numbers := [row for row in rows if row.problem and not row.problem.quantities]:
        log.warning(
            "%s: the text has no numbers. Such rows (%d) count as problems; remove any that is a "
            "total or a note.",
            without_numbers[0],
            len(without_numbers),
        )
    if unread := [row for row in rows if row.problem and row.problem.equation_error]:
        log.warning(
            "%s: the equation cannot be read. Such rows (%d) count with their answer alone; "
            "mwpsolver data check lists them.",
            unread[0],
            len(unread),
        )


def _describe_bad_rows(bad: Sequence[Row], path: Path) -> str:
    lines = [f"{row}: {row.error}" for row in bad[:_ROWS_SHOWN]]
    if len(bad) > _ROWS_SHOWN:
        lines.append(f"and {len(bad) - _ROWS_SHOWN} more; to list all: mwpsolver data check {path}")
    lines.append("Mend the rows, or skip them with data.skip_bad_rows=true or --skip-bad-rows.")
    return "\n".join(lines)

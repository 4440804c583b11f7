"""`data=file`: one file, or a folder of train, valid and test files."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.files.records import ReadOptions
from mwpsolver.corpora.files.rows import PARTS, Row, read_rows
from mwpsolver.corpora.splits import Split, hold_out
from mwpsolver.errors import DataError
from mwpsolver.problems.problem import Problem
from mwpsolver.storage import digest, file_digest

log = logging.getLogger(__name__)

_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".txt", ".xlsx")
_ROWS_SHOWN = 20


class FileCorpus(Corpus):
    name = "file"

    def __init__(
        self,
        path: str,
        test_fraction: float = 0.2,
        test_seed: int = 0,
        skip_bad_rows: bool = False,
        encoding: str | None = None,
        decimal: str | None = None,
        sheet: str | None = None,
    ) -> None:
        self.path, self.options = (
            Path(str(path)).expanduser(),
            ReadOptions(encoding, decimal, sheet),
        )
        self.test_fraction, self.seed, self.skip_bad_rows = test_fraction, test_seed, skip_bad_rows
        if not self.path.exists():
            raise DataError(f"no such file or folder: {self.path}")

    def paths(self) -> list[Path]:
        return list(self._files())

    def _files(self) -> dict[Path, str | None]:
        """Each file, and the part that its name gives it."""
        if not self.path.is_dir():
            return {self.path: None}
        found: dict[Path, str | None] = {}
        for file in sorted(self.path.iterdir()):
            words = re.split(r"[^a-z]+", file.stem.lower())
            parts = [PARTS[it] for word in words if (it := word.removesuffix("set")) in PARTS]
            if parts and file.suffix.lower() in _SUFFIXES and not file.name.startswith((".", "~$")):
                if len(parts) > 1 or parts[0] in found.values():
                    raise DataError(
                        f"{self.path} must have one file for each part; see {file.name}"
                    )
                found[file] = parts[0]
        if not found:
            raise DataError(f"{self.path} has no train, valid or test file, such as train.csv")
        return found

    def rows(self) -> Iterator[Row]:
        for file, part in self._files().items():
            yield from (
                row._replace(part=part or row.part) for row in read_rows(file, self.options)
            )

    @cached_property
    def _table(self) -> tuple[list[tuple[Problem, str | None]], int]:
        """The good rows' problems, with distinct ids, and parts; and the number of bad rows."""
        rows = list(self.rows())
        if any(row.part for row in rows):
            rows = [
                it._replace(problem=None, error="the split is missing")
                if it.problem and not it.part
                else it
                for it in rows
            ]
        bad = [row for row in rows if row.error]
        if bad and not self.skip_bad_rows:
            raise DataError(_report(bad, self.path))
        if bad:
            log.warning("Skipping %d bad rows of %s", len(bad), self.path)
        if bare := [row for row in rows if row.problem and not row.problem.quantities]:
            log.warning(
                "%s, line %d: the text has no numbers. Such rows (%d) count as problems; remove "
                "any that is a total or a note.",
                bare[0].file,
                bare[0].line,
                len(bare),
            )
        good: dict[str, tuple[Problem, str | None]] = {}
        for row in rows:
            if problem := row.problem:
                if problem.id in good:
                    problem = replace(
                        problem, id=f"{problem.id} ({row.file.name}, row {len(good) + 1})"
                    )
                good[problem.id] = problem, row.part
        if not good:
            raise DataError(f"{self.path} has no problems")
        return list(good.values()), len(bad)

    def read(self) -> list[Problem]:
        return [problem for problem, _ in self._table[0]]

    @cached_property
    def problems(self) -> list[Problem]:
        return self.read()  # never cached on disk: a user's file changes, and may be private

    @cached_property
    def checksum(self) -> str:
        files = [(part, file_digest(file)) for file, part in self._files().items()]
        return digest(files, self.options.sheet)

    @property
    def is_split(self) -> bool:
        return self._table[0][0][1] is not None

    @property
    def protocol(self) -> str:
        if self.is_split:
            return "the file's own split"
        return f"{self.test_fraction:.4g} of the problems, drawn with seed {self.seed}"

    @property
    def skipped_rows(self) -> int:
        return self._table[1]

    def split(self, fold: int) -> Split:
        if self.is_split:
            rows = self._table[0]
            return Split(
                *([it for it, part in rows if part == name] for name in ("train", "valid", "test"))
            )
        if self.test_fraction == 1:
            return Split([], [], self.problems)
        train, test = hold_out(self.problems, self.test_fraction, self.seed)
        return Split(train, [], test)


def _report(bad: Sequence[Row], path: Path) -> str:
    lines = [f"{row}: {row.error}" for row in bad[:_ROWS_SHOWN]]
    if len(bad) > _ROWS_SHOWN:
        lines.append(f"and {len(bad) - _ROWS_SHOWN} more; to list all: mwpsolver data check {path}")
    return "\n".join(
        [*lines, "Mend the rows, or skip them with data.skip_bad_rows=true or --skip-bad-rows."]
    )

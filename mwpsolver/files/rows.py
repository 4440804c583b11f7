"""A record as a labelled problem, or as the reason why it is not one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mwpsolver.files.columns import PARTS, Columns
from mwpsolver.files.formats import open_file
from mwpsolver.files.labels import labels_of
from mwpsolver.files.records import ReadOptions, Record
from mwpsolver.files.tags import declared_tags, possible_tags
from mwpsolver.files.texts import id_of, text_of
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError, MwpError, ProblemError


class Row(NamedTuple):
    file: Path
    line: int
    problem: Problem | None
    part: str | None = None
    error: str | None = None
    possible_tags: Mapping[str, str | None] = {}

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


def read_rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    """Every row, good or bad, one at a time."""
    for number, record in enumerate(open_file(path, options, needs_labels=True).records, 1):
        try:
            if record.error:
                raise DataError(record.error)
            problem, part = _problem(record, number, options), _part(record, options.columns)
            tags = possible_tags(record, options.columns)
            yield Row(path, record.line, problem, part, possible_tags=tags)
        except MwpError as error:
            yield Row(path, record.line, None, error=str(error))


def _problem(record: Record, number: int, options: ReadOptions) -> Problem:
    text = text_of(record, options)
    answer, equation, failure = labels_of(record, text, options)
    problem = Problem.from_text(text, id_of(record, number, options.columns), answer, equation)
    return replace(problem, equation_error=failure, tags=declared_tags(record))


def _part(record: Record, columns: Columns) -> str | None:
    if not columns.find(record.cells, "split"):
        return None
    written = str(columns.value(record.cells, "split") or "")
    if written.lower() not in PARTS:
        raise ProblemError(f"the split must be train, valid or test, not {written!r}")
    return PARTS[written.lower()]

"""Turn each record of a file into a labelled problem, or into the reason why it is not one.

A record is one entry of a file, such as a CSV row, with its cells by heading.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mwpsolver.files.columns import PART_NAMES, Columns
from mwpsolver.files.equation_cells import read_answer_and_equation
from mwpsolver.files.opening import open_file
from mwpsolver.files.records import ReadOptions, Record
from mwpsolver.files.tags import declared_tags, possible_tags
from mwpsolver.files.text_cells import id_of, text_of
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError, MwpError, ProblemError


class Row(NamedTuple):
    """The outcome of reading one record. It prints as its place: `mine.csv, line 3`.

    Args:
        file: The file that has the record.
        line: The line on which the record starts.
        problem: The problem, or None if the record could not be read.
        part: `train`, `valid` or `test`, if the file assigns it to one.
        error: Why it is a bad row, if it is one.
        possible_tags: Its other cells, which may become tags; see `tags.with_tags`.
    """

    file: Path
    line: int
    problem: Problem | None
    part: str | None = None
    error: str | None = None
    possible_tags: Mapping[str, str | None] = {}

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


def read_rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    """Yield every row of the file at `path`, read with `options`. A bad row has an `error`."""
    columns = options.columns
    for number, record in enumerate(open_file(path, options, needs_labels=True).records, 1):
        try:
            if record.error:
                raise DataError(record.error)
            text = text_of(record, options)
            answer, equation, equation_error = read_answer_and_equation(record, text, options)
            problem = Problem.from_text(text, id_of(record, number, columns), answer, equation)
            problem = replace(problem, equation_error=equation_error, tags=declared_tags(record))
            part, tags = _read_part(record, columns), possible_tags(record, columns)
            yield Row(path, record.line, problem, part, possible_tags=tags)
        except MwpError as error:
            yield Row(path, record.line, None, error=str(error))


def _read_part(record: Record, columns: Columns) -> str | None:
    """Read the `split` cell as `train`, `valid` or `test`. Without that column, return None."""
    if not columns.find(record.cells, "split"):
        return None
    written = str(columns.value(record.cells, "split") or "")
    if written.lower() not in PART_NAMES:
        raise ProblemError(f"the split must be train, valid or test, not {written!r}")
    return PART_NAMES[written.lower()]

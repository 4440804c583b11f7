"""Turn each record of a file into a labelled problem, or into the reason why it is not one.

A record is one entry of a file, such as a CSV row, with its cells by heading.
A problem's tags, such as its grade, are what accuracy is broken down by. A file may declare tags,
and any other column with only a few short values becomes one too.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mwpsolver.equations.printer import format_number
from mwpsolver.files.columns import PART_NAMES, USUAL_NAMES, Columns, is_blank, plain_name
from mwpsolver.files.equation_cells import read_answer_and_equation
from mwpsolver.files.opening import open_file
from mwpsolver.files.records import ReadOptions, Record
from mwpsolver.files.text_cells import id_of, text_of
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError, MwpError, ProblemError

TAG_PREFIX = "tags."

_MOST_VALUES = 30
_LONGEST_VALUE = 40
_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_]{2})[-_ ]+(?=[^\W\d_]{2})")
_FIELD_NAMES = frozenset(" ".join(USUAL_NAMES.values()).split())
_ANSWER_LIKE = re.compile(  # such as `gold_label` or `Expected output`
    "(?:answer|equation|formula|solution|result|target|output|label|correct|gold|答案)s?$"
)


def declared_tags(record: Record) -> tuple[tuple[str, str], ...]:
    """Return the names and values in a record's `tags` object and columns like `tags.grade`."""
    nested = record.cells.get("tags")
    tags = dict(nested) if isinstance(nested, dict) else {}
    for heading, cell in record.cells.items():
        if heading.startswith(TAG_PREFIX):
            tags[heading.removeprefix(TAG_PREFIX)] = cell
    filled = {name: cell for name, cell in tags.items() if not is_blank(cell)}
    return tuple((_one_line(name), _one_line(cell)) for name, cell in filled.items())


def possible_tags(record: Record, columns: Columns) -> dict[str, str | None]:
    """Collect the cells of a record that may become tags, once the whole file has been seen.

    Args:
        record: The record to look in.
        columns: Which headings hold fields. Those are never tags.

    Returns:
        The other filled cells by lower-case heading, except declared tags and those whose heading
        hints at an answer. None stands for a cell that is too long, a list or an object.
    """
    found = {}
    for heading, cell in record.cells.items():
        name = plain_name(heading)
        is_field = columns.is_known(heading) or name in _FIELD_NAMES or _ANSWER_LIKE.search(name)
        if not (is_field or is_blank(cell) or heading.startswith(TAG_PREFIX)):
            is_short = not isinstance(cell, list | dict) and len(str(cell)) <= _LONGEST_VALUE
            found[_one_line(heading.lower())] = _one_line(cell) if is_short else None
    return found


def with_tags(
    problems: Sequence[Problem], cells: Sequence[Mapping[str, str | None]]
) -> list[Problem]:
    """Tag problems with the columns that sort them into a few categories.

    Values that differ only as `Easy`, `EASY` and `easy.` do all get their most frequent spelling.

    Args:
        problems: All the problems of a file. Their declared tags are kept.
        cells: The `possible_tags` of each problem, in the same order.
    """
    rows = [{**row, **dict(problem.tags)} for problem, row in zip(problems, cells, strict=True)]
    usual = _usual_spellings((name, value) for row in rows for name, value in row.items() if value)
    by_name: dict[str, list[tuple[Problem, str | None]]] = defaultdict(list)
    for problem, row in zip(problems, cells, strict=True):
        for name, value in row.items():
            by_name[name].append((problem, usual.get((name, value), value)))
    names = [name for name, column in by_name.items() if _is_categorical(column)]
    tagged = []
    for problem, row in zip(problems, cells, strict=True):
        tags = {name: str(row[name]) for name in names if row.get(name)} | dict(problem.tags)
        spelled = ((name, usual.get((name, value), value)) for name, value in tags.items())
        tagged.append(replace(problem, tags=tuple(spelled)))
    return tagged


def _usual_spellings(tags: Iterable[tuple[str, str]]) -> dict[tuple[str, str | None], str]:
    """Map each tag's name and value to the most frequent spelling of that value."""
    most_frequent: dict[tuple[str, str], str] = {}
    return {
        (name, value): most_frequent.setdefault((name, _plain_value(value)), value)
        for (name, value), _ in Counter(tags).most_common()
    }


def _plain_value(value: str) -> str:
    """Drop a value's case and stops: `Two-step.` gives `two step`, but `A-` keeps its sign."""
    folded = unicodedata.normalize("NFKC", value).casefold()
    return _BETWEEN_WORDS.sub(" ", folded).rstrip(".,;:!。，； ") or value


def _is_categorical(column: list[tuple[Problem, str | None]]) -> bool:
    """Tell whether a column has a few short values that recur, and is no copy of the answers."""
    values = {value for _, value in column}
    if None in values or not 2 <= len(values) <= min(_MOST_VALUES, len(column) / 2):
        return False
    copies = sum(
        str(value).removesuffix(".0") in map(format_number, problem.answer.values)
        for problem, value in column
        if problem.answer
    )
    return copies < 0.9 * len(column)


def _one_line(cell: object) -> str:
    return " ".join(str(cell).encode(errors="replace").decode().split())


class Row(NamedTuple):
    """The outcome of reading one record. It prints as its place: `mine.csv, line 3`.

    Args:
        file: The file that has the record.
        line: The line on which the record starts.
        problem: The problem, or None if the record could not be read.
        part: `train`, `valid` or `test`, if the file assigns it to one.
        error: Why it is a bad row, if it is one.
        possible_tags: Its other cells, which may become tags; see `with_tags`.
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

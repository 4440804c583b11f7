"""Find a problem's tags, such as its grade or type, by which accuracy is broken down.

A file may declare tags, and any other column with only a few short values becomes one too.
A record is one entry of a file, such as a CSV row, with its cells by heading.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from mwpsolver.equations.printer import format_number
from mwpsolver.files.columns import USUAL_NAMES, Columns, is_blank, plain_name
from mwpsolver.files.records import Record
from mwpsolver.problems.problem import Problem

TAG_PREFIX = "tags."

_MOST_VALUES = 30
_LONGEST_VALUE = 40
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
        suggests an answer. None stands for a cell that is too long, a list or an object.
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

    Args:
        problems: All the problems of a file. Their declared tags are kept.
        cells: The `possible_tags` of each problem, in the same order.
    """
    by_name: dict[str, list[tuple[Problem, str | None]]] = defaultdict(list)
    for problem, row in zip(problems, cells, strict=True):
        for name, value in row.items():
            by_name[name].append((problem, value))
    names = [name for name, column in by_name.items() if _is_categorical(column)]
    tagged = []
    for problem, row in zip(problems, cells, strict=True):
        tags = {name: str(row[name]) for name in names if row.get(name)} | dict(problem.tags)
        tagged.append(replace(problem, tags=tuple(tags.items())))
    return tagged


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

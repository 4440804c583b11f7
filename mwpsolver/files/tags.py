"""The other columns of a file that sort its problems into a few kinds, such as a grade."""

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
_LABEL_NAME = re.compile(
    "(?:answer|equation|formula|solution|result|target|output|label|correct|gold|答案)s?$"
)


def declared_tags(record: Record) -> tuple[tuple[str, str], ...]:
    """Those of a `tags` object, or of columns such as `tags.grade`."""
    nested = record.cells.get("tags")
    tags = dict(nested) if isinstance(nested, dict) else {}
    for heading, cell in record.cells.items():
        if heading.startswith(TAG_PREFIX):
            tags[heading.removeprefix(TAG_PREFIX)] = cell
    return tuple((_tidy(name), _tidy(cell)) for name, cell in tags.items() if not is_blank(cell))


def possible_tags(record: Record, columns: Columns) -> dict[str, str | None]:
    """The filled cells that are no field. None stands for one that is too long for a tag."""
    found = {}
    for heading, cell in record.cells.items():
        name = plain_name(heading)
        is_field = columns.is_known(heading) or name in _FIELD_NAMES or _LABEL_NAME.search(name)
        if not (is_field or is_blank(cell) or heading.startswith(TAG_PREFIX)):
            is_short = not isinstance(cell, list | dict) and len(str(cell)) <= _LONGEST_VALUE
            found[_tidy(heading.lower())] = _tidy(cell) if is_short else None
    return found


def with_tags(
    problems: Sequence[Problem], cells: Sequence[Mapping[str, str | None]]
) -> list[Problem]:
    """Each problem with those of its `possible_tags` whose column has few values."""
    by_name: dict[str, list[tuple[Problem, str | None]]] = defaultdict(list)
    for problem, row in zip(problems, cells, strict=True):
        for name, value in row.items():
            by_name[name].append((problem, value))
    names = [name for name, column in by_name.items() if _is_categorical(column)]
    tagged = []
    for problem, row in zip(problems, cells, strict=True):
        tags = {name: value for name in names if (value := row.get(name))} | dict(problem.tags)
        tagged.append(replace(problem, tags=tuple(tags.items())))
    return tagged


def _is_categorical(column: list[tuple[Problem, str | None]]) -> bool:
    values = {value for _, value in column}
    if None in values or not 2 <= len(values) <= min(_MOST_VALUES, len(column) / 2):
        return False
    copies = sum(
        str(value).removesuffix(".0") in map(format_number, problem.answer.values)
        for problem, value in column
        if problem.answer
    )
    return copies < 0.9 * len(column)  # else it is the answer under another name


def _tidy(cell: object) -> str:
    return " ".join(str(cell).encode(errors="replace").decode().split())

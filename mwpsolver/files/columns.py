"""Find which of a file's columns holds which field of a problem.

A *heading* is a column's name as the file writes it, such as `Correct Answer`. A *field* is what
the column means to us, such as `answer`.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from mwpsolver.support.errors import ConfigError, DataError

# Earlier names win. Processed files keep the real text beside a `text` whose numbers are masked.
USUAL_NAMES = {
    "text": "squestion originaltext text wordproblem problemtext problem 题目 题干 segmentedtext",
    "context": "body context",
    "question": "questiontext question 问题",
    "equation": "equation equations lequations formula expression 方程 算式",
    "answer": "answer answers ans correctanswer finalanswer lsolutions solution solutions 答案",
    "id": "id iindex index questionid problemid questionno problemno 序号",
    "split": "split",
    "numbers": "numbers",
    "choices": "choices options",
}
PART_NAMES = {"train": "train", "training": "train", "test": "test", "testing": "test"}
PART_NAMES |= dict.fromkeys(("valid", "validation", "val", "dev"), "valid")
_HEADINGS_SHOWN = 20


@lru_cache(maxsize=4096)
def plain_name(heading: str) -> str:
    """Drop a heading's case, spaces and punctuation: `Question #` gives `questionno`."""
    return re.sub(r"[\W_]", "", re.sub("[#№]", "no", heading.lower()))


@lru_cache(maxsize=256)  # the rows of a file share their headings
def _headings_named(headings: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(heading for name in names for heading in headings if plain_name(heading) == name)


def is_blank(cell: Any) -> bool:
    """Tell whether a cell is missing, an empty list, or only white space."""
    return cell is None or cell == [] or (isinstance(cell, str) and not cell.strip())


class Columns:
    """A lookup from the fields of a problem to the headings that hold them.

    Args:
        chosen: The user's own heading for some fields, such as `{"text": "Task"}`. It replaces
            that field's `USUAL_NAMES`. None as a heading turns the field off, and a number picks
            a column of a table without a header, counting from 1.
    """

    def __init__(self, chosen: Mapping[str, Any] | None = None) -> None:
        if not isinstance(chosen, Mapping | None):
            raise ConfigError(f"data.columns must be a mapping such as {{text:Task}}: {chosen!r}")
        self.chosen = {field: str(name or "").strip() for field, name in (chosen or {}).items()}
        if unknown := [field for field in self.chosen if field not in USUAL_NAMES]:
            fields = ", ".join(USUAL_NAMES)
            raise ConfigError(f"no column can be the {unknown[0]!r}; the fields are {fields}")
        taken = set(map(plain_name, self.chosen.values()))
        self._names = {
            field: tuple(name for name in names.split() if name not in taken)
            for field, names in USUAL_NAMES.items()
        }
        if self.chosen.get("text"):  # that column is the whole text, so no question is added to it
            self._names["question"] = ()
        for field, name in self.chosen.items():
            self._names[field] = (plain_name(name),) if name else ()
        self._known = {name for names in self._names.values() for name in names}

    @property
    def are_numbered(self) -> bool:
        """This is true if the user chose columns by number, for a table without a header."""
        return self.chosen.get("text", "").isdecimal()

    def is_known(self, heading: str) -> bool:
        """Tell whether a heading names any field."""
        return plain_name(heading) in self._known

    def holds_text(self, heading: str) -> bool:
        """Tell whether a heading names the problem's text or its question."""
        return any(plain_name(heading) in self._names[field] for field in ("text", "question"))

    def find(self, headings: Iterable[str], field: str) -> tuple[str, ...]:
        """Return the headings that may hold `field`, in the order of its `USUAL_NAMES`."""
        return _headings_named(tuple(headings), self._names[field])

    def find_filled(self, cells: Mapping[str, Any], field: str) -> list[str]:
        """Return the headings of a record's cells that hold a field and are not blank."""
        return [heading for heading in self.find(cells, field) if not is_blank(cells[heading])]

    def value(self, cells: Mapping[str, Any], field: str) -> Any:
        """Return the content of the first cell that `find_filled` finds, stripped, or None."""
        cell = next((cells[heading] for heading in self.find_filled(cells, field)), None)
        return cell.strip() if isinstance(cell, str) else cell

    def check(self, file: object, headings: list[str], needs_labels: bool) -> None:
        """Raise `DataError` if a file lacks a column that is needed, or that the user named.

        Args:
            file: The file's name, for the message.
            headings: All the headings that the file has.
            needs_labels: Whether it must have an answer or an equation besides the text.
        """
        for field, name in self.chosen.items():
            if name and not self.find(headings, field):
                raise missing_column_error(f"{file} has no column {name!r}", field, headings)
        if not any(map(self.holds_text, headings)):
            raise missing_column_error(f"{file} has no column for the text", "text", headings)
        if needs_labels and not (self.find(headings, "answer") or self.find(headings, "equation")):
            cause = f"{file} has no column for the answer or the equation"
            raise missing_column_error(cause, "answer", headings)


def column_hint(field: str, name: str = "NAME") -> str:
    """Spell out, for a message, the options that read `field` from the column `name`.

    `column_hint("text")` gives `--column text=NAME or data.columns={text:NAME}`. An empty `name`
    gives the options that turn the field off.
    """
    return f"--column {field}={name} or data.columns={{{field}:{name or 'null'}}}"


def missing_column_error(cause: str, field: str, headings: list[str]) -> DataError:
    """Build an error that gives `cause`, lists the `headings`, and says how to name `field`."""
    shown = ", ".join(repr(heading[:40]) for heading in headings[:_HEADINGS_SHOWN])
    more = ", ..." if len(headings) > _HEADINGS_SHOWN else ""
    return DataError(f"{cause}; found {shown or 'none'}{more}. Name one with {column_hint(field)}")

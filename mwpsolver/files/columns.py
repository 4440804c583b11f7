"""Which of a file's columns holds which field of a problem."""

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
PARTS = {"train": "train", "training": "train", "test": "test", "testing": "test"}
PARTS |= dict.fromkeys(("valid", "validation", "val", "dev"), "valid")

_HEADINGS_SHOWN = 20


@lru_cache(maxsize=4096)
def plain_name(heading: str) -> str:
    """`Question #` as `questionno`: case, spaces and punctuation make no difference."""
    return re.sub(r"[\W_]", "", re.sub("[#№]", "no", heading.lower()))


@lru_cache(maxsize=256)  # the rows of a file share their headings
def _ranked(headings: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(heading for name in names for heading in headings if plain_name(heading) == name)


def is_blank(cell: Any) -> bool:
    return cell is None or cell == [] or (isinstance(cell, str) and not cell.strip())


class Columns:
    """The usual names, with the user's `chosen` ones in their place. None turns a field off."""

    def __init__(self, chosen: Mapping[str, Any] | None = None) -> None:
        if not isinstance(chosen, Mapping | None):
            raise ConfigError(f"data.columns must be a mapping such as {{text:Task}}: {chosen!r}")
        self.chosen = {field: str(name or "").strip() for field, name in (chosen or {}).items()}
        if unknown := [field for field in self.chosen if field not in USUAL_NAMES]:
            raise ConfigError(
                f"no column can be the {unknown[0]!r}; the fields are {', '.join(USUAL_NAMES)}"
            )
        taken = set(map(plain_name, self.chosen.values()))
        self._names = {
            field: tuple(name for name in names.split() if name not in taken)
            for field, names in USUAL_NAMES.items()
        }
        if self.chosen.get("text"):
            self._names["question"] = ()
        for field, name in self.chosen.items():
            self._names[field] = (plain_name(name),) if name else ()
        self._known = {name for names in self._names.values() for name in names}

    @property
    def are_numbered(self) -> bool:
        """Whether columns are chosen by their place, in a table without a header."""
        return self.chosen.get("text", "").isdecimal()

    def is_known(self, heading: str) -> bool:
        return plain_name(heading) in self._known

    def holds_text(self, heading: str) -> bool:
        return any(plain_name(heading) in self._names[field] for field in ("text", "question"))

    def header_score(self, headings: Iterable[str]) -> int:
        """How many headings name a field, if one of them names the text."""
        known = list(filter(self.is_known, headings))
        return len(known) if any(map(self.holds_text, known)) else 0

    def find(self, headings: Iterable[str], field: str) -> tuple[str, ...]:
        """The headings that may hold a field, best first."""
        return _ranked(tuple(headings), self._names[field])

    def filled(self, cells: Mapping[str, Any], field: str) -> list[str]:
        return [heading for heading in self.find(cells, field) if not is_blank(cells[heading])]

    def value(self, cells: Mapping[str, Any], field: str) -> Any:
        cell = next((cells[heading] for heading in self.filled(cells, field)), None)
        return cell.strip() if isinstance(cell, str) else cell

    def check(self, file: object, headings: list[str], needs_labels: bool) -> None:
        """Refuse a file that lacks a column which is needed, or which was asked for."""
        for field, name in self.chosen.items():
            if name and not self.find(headings, field):
                raise missing_column(f"{file} has no column {name!r}", field, headings)
        if not any(map(self.holds_text, headings)):
            raise missing_column(f"{file} has no column for the text", "text", headings)
        if needs_labels and not (self.find(headings, "answer") or self.find(headings, "equation")):
            cause = f"{file} has no column for the answer or the equation"
            raise missing_column(cause, "answer", headings)


def how_to_name(field: str, name: str = "NAME") -> str:
    return f"--column {field}={name} or data.columns={{{field}:{name or 'null'}}}"


def missing_column(cause: str, field: str, headings: list[str]) -> DataError:
    shown = ", ".join(repr(heading[:40]) for heading in headings[:_HEADINGS_SHOWN])
    more = ", ..." if len(headings) > _HEADINGS_SHOWN else ""
    return DataError(f"{cause}; found {shown or 'none'}{more}. Name one with {how_to_name(field)}")

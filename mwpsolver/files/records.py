"""What every format is read into."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.files.columns import Columns
from mwpsolver.support import limits
from mwpsolver.support.errors import DataError


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    decimal: str | None = None
    """The decimal mark, where the file leaves it ambiguous."""
    sheet: str | None = None
    columns: Columns = field(default_factory=Columns)
    layout: str | None = None
    """Whether plain text has its problems in `lines` or in `paragraphs`."""

    def __post_init__(self) -> None:
        try:
            "".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, TypeError):
            raise DataError(f"unknown encoding {self.encoding!r}; try a name like cp1252") from None
        if self.decimal not in (None, "point", "comma"):
            raise DataError(f"the decimal mark must be point or comma, not {self.decimal!r}")


class Record(NamedTuple):
    line: int
    cells: dict[str, Any]
    """By their headings as written, in the file's order."""
    error: str | None = None
    """Why the record could not be taken apart."""
    delimiter: str | None = None

    def cell_after(self, heading: str) -> tuple[str, str]:
        """The next cell's heading and content; both are empty after the last."""
        headings = list(self.cells)
        following = headings[headings.index(heading) + 1 :]
        return (following[0], str(self.cells[following[0]])) if following else ("", "")


class Formula(NamedTuple):
    """A workbook's cell that starts with `=`."""

    source: str
    value: Any
    """None when the workbook was saved without being calculated."""

    def __str__(self) -> str:
        return self.source if self.value is None else str(self.value)


class JsonNumber(str):
    """A number as written, so that none is rounded or too long to convert."""


class BrokenFile(DataError):
    """A fault after which nothing more can be read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def too_large(path: Path) -> DataError:
    return DataError(f"{path} is too large: over {limits.FILE_BYTES >> 20} MiB")

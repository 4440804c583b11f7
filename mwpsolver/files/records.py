"""Define the records that every file format is read into, and the options and errors of reading."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.files.columns import Columns
from mwpsolver.support import limits
from mwpsolver.support.errors import DataError, ProblemError

DECIMAL_ADVICE = "name the decimal mark, point or comma, with data.decimal= or --decimal"


@dataclass(frozen=True)
class ReadOptions:
    """The user's choices for reading a file. A choice that is None is detected from the file.

    Args:
        encoding: The text encoding, such as `cp1251`.
        decimal: The decimal mark, `point` or `comma`.
        sheet: The name of the workbook's sheet to read.
        columns: Which headings hold which fields.
        layout: Whether plain text has its problems in `lines` or in `paragraphs`.
    """

    encoding: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    columns: Columns = field(default_factory=Columns)
    layout: str | None = None

    def __post_init__(self) -> None:
        try:
            "".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, TypeError):
            raise DataError(f"unknown encoding {self.encoding!r}; try a name like cp1252") from None
        if self.decimal not in (None, "point", "comma"):
            raise DataError(f"the decimal mark must be point or comma, not {self.decimal!r}")


class Record(NamedTuple):
    """One entry of a file, such as a CSV row or a JSON object, before its cells are interpreted.

    Args:
        line: The line of the file on which it starts, counting from 1. In a workbook or a Parquet
            file, it is the number of the row.
        cells: Its cells by their headings as written, in the file's order.
        error: Why the entry could not be split into cells, if it could not.
        delimiter: The character between its cells, if it comes from a CSV or TSV file.
    """

    line: int
    cells: dict[str, Any]
    error: str | None = None
    delimiter: str | None = None

    def cell_after(self, heading: str) -> tuple[str, str]:
        """Return the heading and content of the cell after `heading`, or two empty strings."""
        headings = list(self.cells)
        following = headings[headings.index(heading) + 1 :]
        return (following[0], str(self.cells[following[0]])) if following else ("", "")


class Formula(NamedTuple):
    """A workbook's cell that holds a formula.

    Args:
        source: The formula as typed, such as `=12-5`.
        value: Its result, or None if the workbook was saved without being calculated.
    """

    source: str
    value: Any

    def __str__(self) -> str:
        return self.source if self.value is None else str(self.value)

    @property
    def refers_to_cells(self) -> bool:
        """This is true if it needs other cells or works on text, as `=D2-E2` or `="a"&"b"` do."""
        return bool(re.search(r"[A-Za-z]\$?\d|[\"!&]", self.source))

    def unsaved_value_error(self, field: str) -> ProblemError:
        """Build the error for a `field`, such as the answer, that needs the missing value."""
        return ProblemError(
            f"the {field} is the formula {self.source}, whose value was not saved; "
            "open the workbook in a spreadsheet and save it again"
        )


class JsonNumber(str):
    """A JSON number, kept as written so that it is neither rounded nor too long to convert."""


class BrokenFile(DataError):
    """A fault in `line` of a file, described by `cause`, after which nothing more can be read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def check_size(path: Path, size: int) -> None:
    """Raise `DataError` if `size`, the bytes that `path` has or unpacks to, is over the limit."""
    if size > limits.FILE_BYTES:
        raise DataError(f"{path} is too large: over {limits.FILE_BYTES >> 20} MiB")

"""What every format is read into."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver import limits
from mwpsolver.errors import DataError


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    decimal: str | None = None
    """The decimal mark of answers and equations, where the file leaves it ambiguous."""
    sheet: str | None = None

    def __post_init__(self) -> None:
        try:
            "".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, TypeError):
            raise DataError(f"unknown encoding {self.encoding!r}; try a name like cp1252") from None
        if self.decimal not in (None, "point", "comma"):
            raise DataError(f"the decimal mark must be point or comma, not {self.decimal!r}")


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]
    error: str | None = None
    """Why the record could not be taken apart."""
    delimiter: str | None = None


class BrokenFile(DataError):
    """A fault after which nothing more can be read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def too_large(path: Path) -> DataError:
    return DataError(f"{path} is too large: over {limits.FILE_BYTES >> 20} MiB")


def no_header(path: Path) -> DataError:
    return DataError(f"{path} has no header row with a column such as 'text' or 'question'")

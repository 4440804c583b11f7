"""Records from CSV, TSV and xlsx tables, under whichever row is the header."""

import csv
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from pathlib import Path
from typing import Any

from mwpsolver import limits
from mwpsolver.corpora.files.fields import TEXT_NAMES, field_name, is_known
from mwpsolver.corpora.files.records import BrokenFile, Record, no_header, too_large
from mwpsolver.errors import DataError

HEADER_SEARCH_ROWS = 50
_DELIMITERS = ",;\t|"

Rows = Iterable[tuple[int, Sequence[Any] | str]]
"""Each row's line, and its cells or why they cannot be read."""


def _known_columns(cells: Sequence[Any] | str) -> int:
    """How many cells name a field, if one of them names the text."""
    names = [] if isinstance(cells, str) else [field_name(str(cell)) for cell in cells]
    return sum(map(is_known, names)) if set(names) & set(TEXT_NAMES) else 0


def find_delimiter(head: list[str], least_columns: int) -> str | None:
    found = dict.fromkeys(_DELIMITERS, 0)
    for delimiter, line in product(_DELIMITERS, head):
        for _, row in _csv_rows([line], delimiter):
            found[delimiter] = max(found[delimiter], _known_columns(row))
    best = max(found, key=lambda it: found[it])
    return best if found[best] >= least_columns else None


def csv_records(lines: Iterable[str], delimiter: str) -> Iterator[Record]:
    return _table(_csv_rows(lines, delimiter), delimiter)


def _csv_rows(lines: Iterable[str], delimiter: str) -> Rows:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"a quotation mark is misplaced or not closed ({error})"
            if reader.line_num > line:  # it has swallowed an unknown number of rows
                raise BrokenFile(line, cause) from error
            yield line, cause


def _table(rows: Rows, delimiter: str | None) -> Iterator[Record]:
    remaining = iter(rows)
    head = list(islice(remaining, HEADER_SEARCH_ROWS))
    at = max(range(len(head)), key=lambda index: _known_columns(head[index][1]))
    names = [field_name(str(cell or "")) for cell in head[at][1]]
    if twice := [name for name in names if is_known(name) and names.count(name) > 1]:
        raise BrokenFile(head[at][0], f"the header has the column {twice[0]!r} twice")
    for line, cells in chain(head[at + 1 :], remaining):
        if isinstance(cells, str):
            yield Record(line, {}, cells)
            continue
        filled = [
            index for index, cell in enumerate(cells) if cell is not None and str(cell).strip()
        ]
        if not filled or _known_columns(cells) == _known_columns(
            names
        ):  # a gap, or the header again
            continue
        if delimiter and filled[-1] >= len(names):
            advice = f"put a text that has {delimiter!r} in quotation marks"
            yield Record(line, {}, f"{len(cells)} cells under {len(names)} headings; {advice}")
        else:
            yield Record(line, dict(zip(names, cells, strict=False)), delimiter=delimiter)


def workbook_records(path: Path, sheet: str | None) -> Iterator[Record]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
                raise too_large(path)
        with path.open("rb") as file:  # by name, openpyxl would insist on its suffix
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            yield from _table(_sheet_rows(_choose_sheet(path, book.worksheets, sheet)), None)
    except DataError:
        raise
    except Exception as error:  # a damaged workbook fails anywhere in zip, XML or openpyxl
        raise DataError(f"{path} is not a readable .xlsx workbook: {error}") from error


def _sheet_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs write wrong ones
    return enumerate(sheet.iter_rows(values_only=True), 1)


def _choose_sheet(path: Path, sheets: Sequence[Any], wanted: str | None) -> Any:
    usable = {
        sheet.title: sheet
        for sheet in sheets
        if any(_known_columns(row) for _, row in islice(_sheet_rows(sheet), HEADER_SEARCH_ROWS))
    }
    if not usable:
        raise no_header(path)
    if wanted is None and len(usable) == 1:
        return next(iter(usable.values()))
    if str(wanted) not in usable:
        raise DataError(
            f"{path} has problems on the sheets {', '.join(usable)}; "
            "choose one with data.sheet= or --sheet"
        )
    return usable[str(wanted)]

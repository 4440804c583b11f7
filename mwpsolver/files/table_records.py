"""Records from the rows of a table, under whichever row is the header; and CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.files.columns import Columns, is_blank, missing_column, plain_name
from mwpsolver.files.records import BrokenFile, Record
from mwpsolver.support import limits
from mwpsolver.support.errors import DataError

HEADER_SEARCH_ROWS = 50
_DELIMITERS = "\t,;|"
_FORMULA_GUARD = re.compile(r"\A'(?=\s*[=+@-])")  # keeps a spreadsheet from running the cell


class TableRow(NamedTuple):
    line: int
    cells: Sequence[Any]
    error: str | None = None

    def header_score(self, columns: Columns) -> int:
        return columns.header_score(self.headings())

    def headings(self) -> list[str]:
        return ["" if is_blank(cell) else str(cell).strip()[:200] for cell in self.cells]


def table_records(
    rows: Iterable[TableRow], columns: Columns, delimiter: str | None = None
) -> Iterator[Record]:
    remaining = iter(rows)
    head = list(islice(remaining, HEADER_SEARCH_ROWS))
    if columns.are_numbered:
        width = max((len(row.cells) for row in head[:1] if delimiter), default=0)
        header = TableRow(0, range(1, (width or max(len(row.cells) for row in head)) + 1))
    else:
        header = max(head, key=lambda row: row.header_score(columns))
    headings, score = _distinct_headings(header, columns), header.header_score(columns)
    for row in chain((row for row in head if row.line > header.line), remaining):
        filled = [index for index, cell in enumerate(row.cells) if not is_blank(cell)]
        if row.error:
            yield Record(row.line, {}, row.error)
        elif not filled:
            continue
        elif not columns.are_numbered and _is_header_again(row, header, score, columns):
            headings = _distinct_headings(row, columns)  # joined files may differ in their order
        elif delimiter and filled[-1] >= len(headings):
            advice = f"put a text that has {delimiter!r} in quotation marks"
            cause = f"{len(row.cells)} cells under {len(headings)} headings; {advice}"
            yield Record(row.line, {}, cause)
        else:
            cells = dict.fromkeys(headings) | dict(zip(headings, row.cells, strict=False))
            yield Record(row.line, cells, delimiter=delimiter)


def _is_header_again(row: TableRow, header: TableRow, score: int, columns: Columns) -> bool:
    return row.header_score(columns) >= max(score, 2) or row.headings() == header.headings()


def _distinct_headings(header: TableRow, columns: Columns) -> list[str]:
    headings: dict[str, str] = {}
    for place, heading in enumerate(header.headings(), 1):
        name = plain_name(heading)
        if name in headings and columns.is_known(heading):
            raise BrokenFile(header.line, f"the header has the column {name!r} twice")
        if not heading or name in headings:
            heading = f"{heading} (column {place})".strip()
        headings[plain_name(heading)] = heading
    return list(headings.values())


def no_header(path: Path, rows: Iterable[TableRow]) -> DataError:
    widest = max(rows, key=lambda row: sum(map(bool, row.headings())), default=TableRow(0, []))
    cause = f"{path} has no header row with a column such as 'text' or 'question'"
    refusal = missing_column(cause, "text", list(filter(None, widest.headings())))
    return DataError(f"{refusal}; without a header, give numbers: text=1 and answer=2")


def no_csv_header(path: Path, head: list[str]) -> DataError:
    return no_header(path, _single_rows(head, _steadiest_delimiter(head)))


def find_delimiter(head: list[str], columns: Columns, least_columns: int = 1) -> str | None:
    if columns.are_numbered:
        return _steadiest_delimiter(head)

    def score(delimiter: str) -> tuple[int, int, bool]:
        rows = _single_rows(head, delimiter)
        best = max((row.header_score(columns), len(row.cells)) for row in rows)
        return *best, delimiter == ","

    best = max(_DELIMITERS, key=score)
    return best if score(best)[0] >= least_columns else None


def _steadiest_delimiter(head: list[str]) -> str:
    """That which cuts the most lines into the same number of cells."""

    def steady_lines(delimiter: str) -> int:
        widths = [len(row.cells) for row in _single_rows(head, delimiter) if len(row.cells) > 1]
        return max(map(widths.count, widths), default=0)

    return max(_DELIMITERS, key=steady_lines)


def _single_rows(lines: list[str], delimiter: str) -> list[TableRow]:
    """Each line by itself, so that an open quotation mark spoils only its own."""
    return [row for line in lines for row in _csv_rows([line], delimiter)]


def csv_records(lines: Iterable[str], delimiter: str, columns: Columns) -> Iterator[Record]:
    return table_records(_csv_rows(lines, delimiter), columns, delimiter)


def _csv_rows(lines: Iterable[str], delimiter: str) -> Iterator[TableRow]:
    latest = ""

    def remembered_lines() -> Iterator[str]:
        nonlocal latest
        for line in lines:
            latest = line
            yield line

    csv.field_size_limit(max(limits.FILE_BYTES, csv.field_size_limit()))
    reader = csv.reader(remembered_lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield TableRow(line, [_FORMULA_GUARD.sub("", cell) for cell in next(reader)])
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"a quotation mark is misplaced or not closed ({error})"
            if reader.line_num > line:  # it has swallowed an unknown number of rows
                raise BrokenFile(line, cause) from error
            if delimiter == "\t":  # much TSV quotes nothing, so these marks belong to the text
                yield TableRow(line, latest.rstrip("\r\n").split("\t"))
            else:
                yield TableRow(line, [], cause)

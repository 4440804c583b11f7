"""Read records from a table: find its header among the rows, and split CSV or TSV into rows."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.files.columns import Columns, is_blank, missing_column_error, plain_name
from mwpsolver.files.records import BrokenFile, Record
from mwpsolver.support import limits
from mwpsolver.support.errors import DataError
from mwpsolver.support.formulas import has_formula_sign

HEADER_SEARCH_ROWS = 50
_DELIMITERS = "\t,;|"


class TableRow(NamedTuple):
    """A row of a table, which may turn out to be a title, the header or a problem.

    Args:
        line: The line of the file on which it starts, counting from 1.
        cells: Its cells from left to right.
        error: Why the line could not be split into cells, if it could not.
    """

    line: int
    cells: Sequence[Any]
    error: str | None = None

    def header_score(self, columns: Columns) -> int:
        """Count the cells that name a field of `columns`, or give 0 if none names the text."""
        known = list(filter(columns.is_known, self.headings()))
        return len(known) if any(map(columns.holds_text, known)) else 0

    def headings(self) -> list[str]:
        """Return the cells as short strings, as they would be used if this row is the header."""
        return ["" if is_blank(cell) else str(cell).strip()[:200] for cell in self.cells]


def table_records(
    rows: Iterable[TableRow], columns: Columns, delimiter: str | None = None
) -> Iterator[Record]:
    """Yield a record for each filled row below the header.

    The header is the one among the first rows that names the most fields.

    Args:
        rows: All the rows of the table.
        columns: Which headings hold which fields.
        delimiter: The character between cells, or None for a workbook.
    """
    remaining = iter(rows)
    head = list(islice(remaining, HEADER_SEARCH_ROWS))
    if columns.are_numbered:
        width = len(head[0].cells) if delimiter else 0  # a workbook's rows differ in length
        width = width or max(len(row.cells) for row in head)
        header = TableRow(0, range(1, width + 1))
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
    """Tell whether a row repeats `header`, or names at least `max(score, 2)` fields."""
    return row.header_score(columns) >= max(score, 2) or row.headings() == header.headings()


def _distinct_headings(header: TableRow, columns: Columns) -> list[str]:
    """Return the headings, adding the column's number to those that are empty or repeated."""
    headings: dict[str, str] = {}
    for place, heading in enumerate(header.headings(), 1):
        name = plain_name(heading)
        if name in headings and columns.is_known(heading):
            raise BrokenFile(header.line, f"the header has the column {name!r} twice")
        if not heading or name in headings:
            heading = f"{heading} (column {place})".strip()
        headings[plain_name(heading)] = heading
    return list(headings.values())


def header_error(path: Path, rows: Iterable[TableRow]) -> DataError:
    """Build the error for a file without a header, which quotes the fullest of its first rows."""
    widest = max(rows, key=lambda row: sum(map(bool, row.headings())), default=TableRow(0, []))
    cause = f"{path} has no header row with a column such as 'text' or 'question'"
    refusal = missing_column_error(cause, "text", list(filter(None, widest.headings())))
    return DataError(f"{refusal}; without a header, give numbers: text=1 and answer=2")


def csv_records(
    head: list[str], lines: Iterable[str], path: Path, columns: Columns
) -> Iterator[Record]:
    """Return the records of a CSV or TSV file, or raise `DataError` if it has no header.

    Args:
        head: The file's first lines, from which the delimiter is detected.
        lines: All its lines, including those of `head`.
        path: Its name, for messages.
        columns: Which headings hold which fields.
    """
    if delimiter := find_delimiter(head, columns):
        return table_records(_csv_rows(lines, delimiter), columns, delimiter)
    raise header_error(path, _split_each_line(head, _steadiest_delimiter(head)))


def find_delimiter(head: list[str], columns: Columns, least_columns: int = 1) -> str | None:
    """Find the delimiter with which one of a file's first lines names the most fields.

    If the user chose columns by number, it is the one that cuts the most lines alike.

    Args:
        head: The first lines.
        columns: Which headings hold which fields.
        least_columns: How many fields the header must name. With fewer, the result is None.
    """
    if columns.are_numbered:
        return _steadiest_delimiter(head)

    def rank(delimiter: str) -> tuple[int, int, bool]:
        rows = _split_each_line(head, delimiter)
        fields, cells = max((row.header_score(columns), len(row.cells)) for row in rows)
        return fields, cells, delimiter == ","

    best = max(_DELIMITERS, key=rank)
    return best if rank(best)[0] >= least_columns else None


def _steadiest_delimiter(head: list[str]) -> str:
    """Find the delimiter that cuts the most lines into the same number of cells."""

    def steady_lines(delimiter: str) -> int:
        rows = _split_each_line(head, delimiter)
        widths = [len(row.cells) for row in rows if len(row.cells) > 1]
        return max(map(widths.count, widths), default=0)

    return max(_DELIMITERS, key=steady_lines)


def _split_each_line(lines: list[str], delimiter: str) -> list[TableRow]:
    """Split each line into cells separately, so that an open quotation mark spoils only one."""
    return [row for line in lines for row in _csv_rows([line], delimiter)]


def _csv_rows(lines: Iterable[str], delimiter: str) -> Iterator[TableRow]:
    """Split lines into rows. A row that is badly quoted is yielded with an `error`."""
    last_line = ""

    def remembered_lines() -> Iterator[str]:
        nonlocal last_line
        for line in lines:
            last_line = line
            yield line

    csv.field_size_limit(max(limits.FILE_BYTES, csv.field_size_limit()))
    reader = csv.reader(remembered_lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield TableRow(line, list(map(_without_guard, next(reader))))
        except StopIteration:
            return
        except csv.Error as error:
            cause = f"a quotation mark is misplaced or not closed ({error})"
            if reader.line_num > line:  # it has swallowed an unknown number of rows
                raise BrokenFile(line, cause) from error
            if delimiter == "\t":  # much TSV quotes nothing, so these marks belong to the text
                yield TableRow(line, last_line.rstrip("\r\n").split("\t"))
            else:
                yield TableRow(line, [], cause)


def _without_guard(cell: str) -> str:
    """Drop the apostrophe of `'=9-2`, which keeps a spreadsheet from running the cell."""
    return cell[1:] if cell.startswith("'") and has_formula_sign(cell[1:]) else cell

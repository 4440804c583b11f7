"""Read records from an xlsx workbook, including its formulas and merged cells."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from mwpsolver.files.columns import is_blank
from mwpsolver.files.records import Formula, ReadOptions, Record, check_size
from mwpsolver.files.table_records import HEADER_SEARCH_ROWS, TableRow, header_error, table_records
from mwpsolver.support.errors import DataError

_MERGED_RANGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")  # finds A2:A3
_PERCENT_FORMAT = re.compile(r"[0#?] ?%")  # `0.0%`, but not `0"%"`, which only appends a sign
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")  # xlsx stores a carriage return as _x000D_


class PercentFormula(Formula):
    """A formula in a cell that is shown as a percentage."""


def workbook_records(file: Path, path: Path, options: ReadOptions) -> Iterator[Record]:
    """Yield the records of the workbook's sheet that has the problems.

    Args:
        file: The workbook to read, which may be an unpacked copy.
        path: The name that the user gave, for messages.
        options: The user's choices of sheet and columns.
    """
    import openpyxl

    try:
        with zipfile.ZipFile(file) as archive:
            check_size(path, sum(member.file_size for member in archive.infolist()))
        with file.open("rb") as stream:  # by name, openpyxl would insist on its suffix
            with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
                values = openpyxl.load_workbook(stream, read_only=True, data_only=True)
                formulas = openpyxl.load_workbook(stream, read_only=True, data_only=False)
            title = _choose_sheet(path, values.worksheets, options)
            rows = _with_formulas(_rows(values[title]), _rows(formulas[title]))
            yield from table_records(_with_merged_cells(rows, values[title]), options.columns)
    except DataError:
        raise
    except Exception as error:  # a damaged workbook fails anywhere in zip, XML or openpyxl
        raise DataError(f"{path} is not a readable .xlsx workbook: {error}") from error


def _rows(sheet: Any) -> Iterator[TableRow]:
    sheet.reset_dimensions()  # some programs write wrong ones
    for line, cells in enumerate(sheet.iter_rows(), 1):
        yield TableRow(line, list(map(_content_of, cells)))


def _content_of(cell: Any) -> Any:
    """Return a cell's value. A number that is shown as a percentage becomes text, as in `25%`."""
    value = cell.value
    if isinstance(value, str):
        if cell.data_type == "f" and _PERCENT_FORMAT.search(cell.number_format):
            return PercentFormula(value, None)
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
    if type(value) in (int, float) and _PERCENT_FORMAT.search(cell.number_format):
        return f"{Decimal(str(value)).scaleb(2):f}%"
    return value


def _with_formulas(values: Iterator[TableRow], sources: Iterator[TableRow]) -> Iterator[TableRow]:
    """Combine a sheet's saved values with its typed cells, so that formulas become `Formula`s."""
    for row, written in zip(values, sources, strict=True):
        yield row._replace(cells=list(map(_value_or_formula, row.cells, written.cells)))


def _value_or_formula(value: Any, source: Any) -> Any:
    if source == value:
        return value
    kind = PercentFormula if isinstance(source, PercentFormula) else Formula
    source = str(getattr(source, "text", source))  # an array formula is an object
    # A formula that was filled down past the last problem gives "", which is saved as no value.
    return None if is_blank(value) and '""' in source else kind(source, value)


def _with_merged_cells(rows: Iterator[TableRow], sheet: Any) -> Iterator[TableRow]:
    """Copy a merged cell's content into each row that it spans, unless that row is empty."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:  # openpyxl tells of merged cells only if it loads all
        merged = _MERGED_RANGE.findall(source.read())
    ranges = (range_boundaries(cells.decode()) for cells in merged)
    last_line = {(top, left - 1): bottom for left, top, _, bottom in ranges}
    spanning: dict[int, tuple[int, Any]] = {}  # by column, a merged cell's last line and content
    for row in rows:
        cells = list(row.cells)
        spanning = {column: span for column, span in spanning.items() if span[0] >= row.line}
        if not all(map(is_blank, cells)):
            for column, (_, content) in spanning.items():
                cells += [None] * (column + 1 - len(cells))
                cells[column] = content
        for column, content in enumerate(cells):
            if (row.line, column) in last_line:
                spanning[column] = last_line[row.line, column], content
        yield row._replace(cells=cells)


def _choose_sheet(path: Path, sheets: list[Any], options: ReadOptions) -> str:
    """Return the title of the sheet that the user named, or of the only one with a header."""
    heads = {sheet.title: list(islice(_rows(sheet), HEADER_SEARCH_ROWS)) for sheet in sheets}
    usable = [
        title
        for title, head in heads.items()
        if any(row.header_score(options.columns) for row in head)
        or (options.columns.are_numbered and any(row.cells for row in head))
    ]
    wanted = None if options.sheet is None else str(options.sheet)
    if wanted in heads and wanted not in usable:
        raise header_error(path, heads[wanted])
    if not usable:
        raise header_error(path, (row for head in heads.values() for row in head))
    if wanted is None and len(usable) == 1:
        return usable[0]
    if wanted is None or wanted not in usable:
        advice = "choose one with data.sheet= or --sheet"
        raise DataError(f"{path} has problems on the sheets {', '.join(usable)}; {advice}")
    return wanted

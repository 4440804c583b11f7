"""Write the solutions of `mwpsolver solve` as a table: CSV, TSV or an xlsx workbook."""

import csv
import datetime
import io
import json
import logging
import re
from decimal import Decimal
from typing import Any, BinaryIO, TextIO

from mwpsolver.commands.solution_formats import Request, SolutionFormat, as_json, free_heading
from mwpsolver.evaluation.solutions import Solution, json_numbers
from mwpsolver.files.records import Formula, JsonNumber
from mwpsolver.reports.escaping import visible_controls
from mwpsolver.reports.tables.cells import spreadsheet_safe
from mwpsolver.support.errors import DataError
from mwpsolver.support.formulas import has_formula_sign

log = logging.getLogger(__name__)

_HEADINGS = ("id", "line", "text", "equation", "answer", "score", "reason")
_LAST_HEADING = "clock_time"
"""It follows the input's columns, which programs may find by their place."""

# The limits of Excel: rows in a sheet, characters in a cell, and the size of exact whole numbers.
_MOST_ROWS, _MOST_CHARACTERS, _EXACT_BELOW = 2**20, 2**15 - 1, 10**15
# What xlsx stores as _x001B_: characters that XML cannot hold, and the _ of a text in that form.
_NEEDS_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
# A number that a spreadsheet shows as it was written, unlike 007 or 1.50.
_PLAIN_NUMBER = re.compile(r"(?!-0$)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")


class _TableFormat(SolutionFormat):
    """A writer of a row for each solution. It adds the header as soon as it is created.

    Args:
        other_headings: The input's columns to copy, after the columns of the solution.
    """

    def __init__(self, other_headings: list[str]) -> None:
        self.other_headings, self.seen_headings = other_headings, set(other_headings)
        headings = list(_HEADINGS)
        for heading in other_headings:
            headings.append(free_heading(heading, [*map(str.lower, headings), _LAST_HEADING]))
        self._add_row([*headings, _LAST_HEADING])

    def write(self, request: Request, solution: Solution) -> None:
        """Write the solution and the request's other cells as one row."""
        for heading in request.other_cells.keys() - self.seen_headings:
            self.seen_headings.add(heading)
            log.warning("%r first occurs in line %d, too late for a column", heading, request.line)
        numbers = json_numbers(solution.answer)
        answer = numbers[0] if len(numbers) == 1 else "; ".join(map(str, numbers))
        cells = [request.id, request.line, solution.text, solution.equation, answer]
        cells += [solution.score, solution.reason]
        cells += [self._copy(request, heading) for heading in self.other_headings]
        self._add_row([*cells, solution.clock_time])

    def _copy(self, request: Request, heading: str) -> Any:
        return request.other_cells.get(heading)

    def _add_row(self, cells: list[Any]) -> None:
        raise NotImplementedError


class CsvFormat(_TableFormat):
    """A writer of solutions as CSV or TSV, in which no cell runs as a formula.

    Args:
        out: The stream to write to.
        other_headings: The input's columns to copy, after the columns of the solution.
        delimiter: The character between cells.
    """

    def __init__(self, out: TextIO, other_headings: list[str], delimiter: str) -> None:
        self.table = csv.writer(out, delimiter=delimiter)
        super().__init__(other_headings)

    def _add_row(self, cells: list[Any]) -> None:
        self.table.writerow(spreadsheet_safe(visible_controls(_as_text(cell))) for cell in cells)


class WorkbookFormat(_TableFormat):
    """A writer of solutions as an xlsx workbook, which keeps the rows until `finish`.

    Args:
        out: The stream to write to.
        other_headings: The input's columns to copy, after the columns of the solution.
    """

    def __init__(self, out: BinaryIO, other_headings: list[str]) -> None:
        self.out = out
        self.rows: list[list[Any]] = []
        super().__init__(other_headings)

    def finish(self) -> None:
        """Write the workbook."""
        import openpyxl
        from openpyxl.cell import WriteOnlyCell

        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet("solutions")

        def text_cell(text: str) -> Any:
            cell = WriteOnlyCell(sheet, text)
            cell.data_type = "s"  # openpyxl takes "=1" for a formula, and "#N/A" for an error
            cell.quotePrefix = has_formula_sign(text)  # it stays text when it is edited, too
            return cell

        for row in self.rows:
            sheet.append([text_cell(cell) if isinstance(cell, str) else cell for cell in row])
        content = io.BytesIO()  # a zip file is written with seeks, which a pipe does not have
        book.save(content)
        self.out.write(content.getvalue())

    def _copy(self, request: Request, heading: str) -> Any:
        """Copy a cell of the input. CSV has no types, so there a plain number is taken for one."""
        cell = super()._copy(request, heading)
        if not (request.delimiter and isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell)):
            return cell
        # Where commas do not separate the cells, 1.234 may be a thousand and more.
        return Decimal(cell) if "." not in cell or request.delimiter == "," else cell

    def _add_row(self, cells: list[Any]) -> None:
        row = list(map(_as_workbook_value, cells))
        advice = "write a .csv or .jsonl file"
        if len(self.rows) == _MOST_ROWS:
            raise DataError(f"a workbook holds only {_MOST_ROWS:,} rows; {advice}")
        if any(isinstance(cell, str) and len(cell) > _MOST_CHARACTERS for cell in row):
            raise DataError(
                f"row {len(self.rows) + 1} has a cell of over {_MOST_CHARACTERS:,} characters, "
                f"which a workbook cannot hold; {advice}"
            )
        self.rows.append(row)


def _as_text(cell: Any) -> str:
    """Write a cell as text. A list or an object becomes JSON."""
    if isinstance(cell, list | dict):
        return json.dumps(as_json(cell), ensure_ascii=False)
    return "" if cell is None else str(cell)


def _as_workbook_value(cell: Any) -> Any:
    """Keep a cell's type if a workbook can hold its value, and otherwise make it text."""
    if isinstance(cell, Formula) and cell.value is not None:
        cell = cell.value
    if isinstance(cell, bool | datetime.timedelta):
        return cell
    if isinstance(cell, datetime.date | datetime.time) and not getattr(cell, "tzinfo", None):
        return cell
    if (
        isinstance(cell, JsonNumber | int | float | Decimal)
        and abs(float(str(cell))) < _EXACT_BELOW
    ):
        return float(cell)
    return _NEEDS_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", _as_text(cell)) or None

"""Write the solutions of `mwpsolver solve` as text for people, as JSON Lines or as CSV."""

import codecs
import csv
import json
import logging
import math
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TextIO

from mwpsolver.commands.terminal import printable
from mwpsolver.equations.printer import format_number
from mwpsolver.evaluation.explanation import Source
from mwpsolver.evaluation.solutions import Solution, json_numbers
from mwpsolver.files.records import Formula, JsonNumber
from mwpsolver.problems.tokens import find_quantities
from mwpsolver.reports.tables.cells import spreadsheet_safe

log = logging.getLogger(__name__)

_UNSURE_BELOW = 0.5
_CSV_HEADINGS = ("id", "line", "text", "equation", "answer", "score", "reason")


class Request(NamedTuple):
    """A problem that the user wants solved, and where it comes from.

    Args:
        id: Its id in the input, or else its position.
        line: The line of the input on which it starts.
        text: Its text, which is empty if it could not be read.
        other_cells: The input's other columns by heading, which are copied to the output.
        error: Why the text could not be read, if it could not.
    """

    id: str
    line: int
    text: str
    other_cells: dict[str, Any]
    error: str | None = None


class TextFormat:
    """A writer of solutions for people to read.

    Args:
        out: The stream to write to.
        is_calibrated: Whether scores are probabilities of being right. A low one gets a warning.
    """

    def __init__(self, out: TextIO, is_calibrated: bool) -> None:
        self.out, self.is_calibrated = out, is_calibrated

    def write(self, request: Request, solution: Solution) -> None:
        """Print the problem's text, equation, answer, score, steps and the sources of its numbers.

        Without an answer, the reason takes the place of all but the text. Any training problem that
        the equation was taken from follows, and then the alternatives.
        """
        lines = [printable(solution.text)]
        has_answers = solution.answer or solution.alternatives
        quantities = find_quantities(solution.text) if has_answers else []
        has_fractions = any(quantity.form == "fraction" for quantity in quantities)
        if solution.reason:
            lines.append(f"  no answer: {printable(solution.reason)}")
        else:
            lines.append(f"  equation: {solution.equation}")
            lines.append(f"  answer:   {_format_answer(solution, has_fractions)}")
            lines.append(f"  score:    {solution.score:.2f}{self._warning_if_unsure(solution)}")
            lines += _under_heading("steps", solution.steps)
            lines += _under_heading("numbers", map(_describe_source, solution.sources))
        if solution.neighbour:
            lines.append(f"  as in:    {printable(solution.neighbour)}")
        for other in solution.alternatives:
            answer = _format_answer(other, has_fractions)
            lines.append(f"  or:       {other.equation}, giving {answer} (score {other.score:.2f})")
        print(*lines, sep="\n", file=self.out)

    def _warning_if_unsure(self, solution: Solution) -> str:
        is_unsure = self.is_calibrated and (solution.score or 0) < _UNSURE_BELOW
        return " (the solver is unsure: check this answer)" if is_unsure else ""


def _under_heading(heading: str, items: Iterable[str]) -> list[str]:
    """Indent the items as a column, with the heading to the left of the first."""
    return [f"  {'' if place else heading + ':':10}{item}" for place, item in enumerate(items)]


def _describe_source(source: Source) -> str:
    if source.words is None:
        return f"{source.number}, a constant from the training equations"
    how = "implied by" if source.implied else "from"
    return f'{source.number} {how} "{printable(source.words)}"'


def _format_answer(solution: Solution, as_fraction: bool) -> str:
    return ", ".join(_format_value(value, as_fraction) for value in solution.answer)


def _format_value(value: Fraction, as_fraction: bool) -> str:
    """Write `0.75`, or with `as_fraction` `3/4 (0.75)`. A third is `1/3 (about 0.333333)`."""
    exact = format_number(value)
    if "/" in exact:
        return f"{exact} (about {float(value):.6g})"
    return f"{value} ({exact})" if as_fraction and value.denominator > 1 else exact


class JsonFormat:
    """A writer of solutions as JSON Lines, to the stream `out`."""

    def __init__(self, out: TextIO) -> None:
        self.out = out
        self.takes_unicode = codecs.lookup(out.encoding or "utf-8").name.startswith("utf")

    def write(self, request: Request, solution: Solution) -> None:
        """Print the solution and the request's other cells as one object, escaped if need be."""
        record = {"id": request.id, "line": request.line, **solution.to_json()}
        for heading, cell in request.other_cells.items():
            record[_free_heading(heading, record)] = _as_json(cell)
        readable = json.dumps(record, ensure_ascii=False)
        is_safe = self.takes_unicode and readable.isprintable()
        print(readable if is_safe else json.dumps(record), file=self.out)


class CsvFormat:
    """A writer of solutions as CSV. It writes the header as soon as it is created.

    Args:
        out: The stream to write to.
        other_headings: The input's columns to copy, after the columns of the solution.
    """

    def __init__(self, out: TextIO, other_headings: list[str]) -> None:
        self.table, self.other_headings = csv.writer(out), other_headings
        self.seen_headings = set(other_headings)
        headings = list(_CSV_HEADINGS)
        for heading in other_headings:
            headings.append(_free_heading(heading, list(map(str.lower, headings))))
        self.table.writerow(map(_as_csv, headings))

    def write(self, request: Request, solution: Solution) -> None:
        """Write the solution and the request's other cells as one row."""
        for heading in request.other_cells.keys() - self.seen_headings:
            self.seen_headings.add(heading)
            log.warning("%r first occurs in line %d, too late for a column", heading, request.line)
        answer = "; ".join(map(str, json_numbers(solution.answer)))
        cells = [request.id, request.line, solution.text, solution.equation, answer]
        cells += [solution.score, solution.reason]
        cells += map(request.other_cells.get, self.other_headings)
        self.table.writerow(map(_as_csv, cells))


def _free_heading(heading: str, taken: Collection[str]) -> str:
    """Prefix a heading until it is not taken: the input's `answer` becomes `input_answer`."""
    while heading in taken or heading.lower() in taken:
        heading = f"input_{heading}"
    return heading


def _as_json(cell: Any) -> Any:
    """Convert an input cell into a value that JSON can hold. Dates and infinity become text."""
    if isinstance(cell, dict):
        return {key: _as_json(value) for key, value in cell.items()}
    if isinstance(cell, list):
        return list(map(_as_json, cell))
    if isinstance(cell, Formula) and cell.value is not None:
        return _as_json(cell.value)
    if isinstance(cell, JsonNumber | float):
        return json.loads(str(cell)) if math.isfinite(float(cell)) else str(cell)
    return cell if isinstance(cell, int | None) else str(cell)


def _as_csv(cell: Any) -> str:
    """Convert a cell into text that is safe to print and to open in a spreadsheet."""
    if cell is None:
        return ""
    is_nested = isinstance(cell, list | dict)
    text = json.dumps(_as_json(cell), ensure_ascii=False) if is_nested else str(cell)
    return spreadsheet_safe(printable(text, keep="\n"))

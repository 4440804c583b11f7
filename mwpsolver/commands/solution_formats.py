"""Write the solutions of `mwpsolver solve` as text for people, as JSON Lines or as JSON."""

import codecs
import json
import math
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TextIO

from mwpsolver.commands.terminal import printable
from mwpsolver.equations.printer import format_number
from mwpsolver.evaluation.explanation import Source
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.files.records import Formula, JsonNumber
from mwpsolver.problems.tokens import find_quantities

_UNSURE_BELOW = 0.5


class Request(NamedTuple):
    """A problem that the user wants solved, and where it comes from.

    Args:
        id: Its id in the input, or else its position.
        line: The line of the input on which it starts.
        text: Its text, which is empty if it could not be read.
        other_cells: The input's other columns by heading, which are copied to the output.
        error: Why the text could not be read, if it could not.
        delimiter: The character between the input's cells, if that is a CSV or TSV file.
    """

    id: str
    line: int
    text: str
    other_cells: dict[str, Any]
    error: str | None = None
    delimiter: str | None = None


class SolutionFormat:
    """The base of the writers of solutions."""

    def write(self, request: Request, solution: Solution) -> None:
        """Write the `solution` of a `request`."""
        raise NotImplementedError

    def finish(self) -> None:
        """Write whatever follows the last solution."""


class TextFormat(SolutionFormat):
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
    return solution.clock_time or ", ".join(
        _format_value(value, as_fraction) for value in solution.answer
    )


def _format_value(value: Fraction, as_fraction: bool) -> str:
    """Write `0.75`, or with `as_fraction` `3/4 (0.75)`. A third is `1/3 (about 0.333333)`."""
    exact = format_number(value)
    if "/" in exact:
        return f"{exact} (about {float(value):.6g})"
    return f"{value} ({exact})" if as_fraction and value.denominator > 1 else exact


class JsonLinesFormat(SolutionFormat):
    """A writer of solutions as JSON Lines, to the stream `out`."""

    def __init__(self, out: TextIO) -> None:
        self.out = out

    def write(self, request: Request, solution: Solution) -> None:
        """Print the solution and the request's other cells as one object."""
        print(_json_object(request, solution, self.out.encoding), file=self.out)


class JsonArrayFormat(SolutionFormat):
    """A writer of solutions as one JSON array with an object a line, to the stream `out`."""

    def __init__(self, out: TextIO) -> None:
        self.out, self.separator = out, "\n"
        out.write("[")

    def write(self, request: Request, solution: Solution) -> None:
        """Add the solution and the request's other cells as one object."""
        self.out.write(self.separator + _json_object(request, solution, self.out.encoding))
        self.separator = ",\n"

    def finish(self) -> None:
        """Close the array."""
        self.out.write("\n]\n")


def _json_object(request: Request, solution: Solution, encoding: str | None) -> str:
    """Write a solution as one line of JSON, escaped if a terminal or the encoding needs that."""
    record = {"id": request.id, "line": request.line, **solution.to_json()}
    for heading, cell in request.other_cells.items():
        record[free_heading(heading, record)] = as_json(cell)
    readable = json.dumps(record, ensure_ascii=False)
    takes_unicode = codecs.lookup(encoding or "utf-8").name.startswith("utf")
    return readable if takes_unicode and readable.isprintable() else json.dumps(record)


def free_heading(heading: str, taken: Collection[str]) -> str:
    """Prefix `heading` until it is not `taken`: the input's `answer` becomes `input_answer`."""
    while heading in taken or heading.lower() in taken:
        heading = f"input_{heading}"
    return heading


def as_json(cell: Any) -> Any:
    """Convert an input's `cell` into a value that JSON can hold. Dates and infinity become text."""
    if isinstance(cell, dict):
        return {key: as_json(value) for key, value in cell.items()}
    if isinstance(cell, list):
        return list(map(as_json, cell))
    if isinstance(cell, Formula) and cell.value is not None:
        return as_json(cell.value)
    if isinstance(cell, JsonNumber | float):
        return json.loads(str(cell)) if math.isfinite(float(cell)) else str(cell)
    return cell if isinstance(cell, int | None) else str(cell)

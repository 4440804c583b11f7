"""A record as a labelled problem, or as the reason why it is not one."""

import datetime
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.corpora.files import fields
from mwpsolver.corpora.files.formats import read_records
from mwpsolver.corpora.files.records import ReadOptions, Record
from mwpsolver.equations.parser import parse
from mwpsolver.equations.solver import solve, try_solve
from mwpsolver.equations.tree import Node
from mwpsolver.errors import DataError, MwpError, ProblemError
from mwpsolver.problems.answers import Answer, parse_answer
from mwpsolver.problems.binding import spell_mixed_numbers
from mwpsolver.problems.problem import Problem

PARTS = {"train": "train", "training": "train", "test": "test", "testing": "test"}
PARTS |= dict.fromkeys(("valid", "validation", "val", "dev"), "valid")

_GROUPING = "[ '’\u00a0\u202f]"
_COMMA_DECIMAL = re.compile(r"\D*(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?\D*")
_POINT_DECIMAL = re.compile(r"\D*(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?\D*")


class Row(NamedTuple):
    file: Path
    line: int
    problem: Problem | None
    part: str | None = None
    error: str | None = None

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


def read_rows(path: Path, options: ReadOptions) -> Iterator[Row]:
    """Every row, good or bad, one at a time."""
    for number, record in enumerate(read_records(path, options), 1):
        try:
            if record.error:
                raise DataError(record.error)
            yield Row(path, record.line, _problem(record, number, options), _part(record))
        except MwpError as error:
            yield Row(path, record.line, None, error=str(error))


def id_of(record: Record, number: int) -> str:
    given = fields.first_filled(record.fields, fields.ID_NAMES)
    return fields.check_characters(str(number if given is None else given))


def _problem(record: Record, number: int, options: ReadOptions) -> Problem:
    text = fields.text_of(record, options)
    equation = _equation(fields.first_filled(record.fields, fields.EQUATION_NAMES), text, options)
    written = fields.first_filled(record.fields, fields.ANSWER_NAMES)
    if written is not None:
        answer = _answer(written, equation, record.delimiter, options)
    elif equation is not None:
        answer = Answer.exactly(solve(equation))
    else:
        raise ProblemError("there is neither an answer nor an equation")
    return Problem.from_text(text, id_of(record, number), answer, equation)


def _part(record: Record) -> str | None:
    if "split" not in record.fields:
        return None
    written = str(record.fields["split"] or "").strip()
    if written.lower() not in PARTS:
        raise ProblemError(f"the split must be train, valid or test, not {written!r}")
    return PARTS[written.lower()]


def _equation(written: Any, problem: str, options: ReadOptions) -> Node | None:
    if written is None:
        return None
    text = ";".join(map(str, written)) if isinstance(written, list) else str(written)
    if options.decimal == "comma":
        text = fields.with_decimal_points(text)
    elif options.decimal is None and text.count("=") <= text.count(";") + 1:
        # A comma between digits is a decimal mark unless it groups thousands.
        text = re.sub(r"(?<=\d),(?!\d{3}(?!\d))(?=\d)|(?<=\b0),(?=\d)", ".", text)
    if "=" in text[1:]:
        text = re.sub(r",(?=\s|[A-Za-z])", ";", text)  # "x+y=3, x-y=1"
    return parse(spell_mixed_numbers(text.removeprefix("="), problem))


def _answer(
    written: Any, equation: Node | None, delimiter: str | None, options: ReadOptions
) -> Answer:
    if isinstance(written, datetime.date | datetime.time | datetime.timedelta):
        raise ProblemError("the spreadsheet made a date of the answer; format that cell as text")
    if not isinstance(written, str):
        return parse_answer(written)
    text = re.sub(rf"(?<=\d){_GROUPING}(?=\d{{3}}(?![\d/]))", "", written)
    if not _COMMA_DECIMAL.fullmatch(text) or options.decimal == "point":
        return parse_answer(text)
    with_comma = parse_answer(text.replace(".", "").replace(",", "."))
    if options.decimal == "comma" or not re.search(r"\d[.,]\d", text):
        return with_comma if options.decimal == "comma" else parse_answer(text)
    # "1,200" and "1.200" read both ways, and "3,5" may be two answers.
    grouped = _POINT_DECIMAL.fullmatch(text)
    with_point = parse_answer(text if grouped else text.replace(",", ";"))
    solution = try_solve(equation) if equation else ()
    for reading in (with_point, with_comma):
        if reading.matches(solution):
            return reading
    if grouped and delimiter != ";":
        return with_point
    if not grouped and (delimiter in (";", "\t") or len(solution) == 1):
        return with_comma
    raise ProblemError(
        f"the answer {written!r} is ambiguous: name the decimal mark, point or comma, with "
        "data.decimal= or --decimal; write several answers as '3; 5'"
    )

"""A record's answer and equation."""

import re
from typing import Any, NamedTuple

from mwpsolver.equations.parser import parse
from mwpsolver.equations.solver import solve, try_solve
from mwpsolver.equations.tree import Node
from mwpsolver.files.answer_cells import chosen_answer, final_answer, number_in, sum_in
from mwpsolver.files.columns import Columns, how_to_name
from mwpsolver.files.notations import clean_formula, equation_from_steps
from mwpsolver.files.placeholders import unmasked_equation
from mwpsolver.files.records import Formula, JsonNumber, ReadOptions, Record
from mwpsolver.files.spreadsheet_faults import check_cell
from mwpsolver.files.texts import with_decimal_points
from mwpsolver.problems.answers import Answer, parse_answer
from mwpsolver.problems.binding import spell_mixed_numbers
from mwpsolver.support.errors import EquationError, MwpError, ProblemError

_OWN_NOTATION = re.compile(r"(?:[A-Za-z]\s*=)?[\d\s.+\-*/^()]*")
_CELL_REFERENCE = re.compile(r"[A-Za-z]\$?\d|[\"!&]")
_TWO_ARGUMENTS = re.compile(r"(?:mod|gcd|gcf|lcm)\s*[(\[]", re.IGNORECASE)


class Labels(NamedTuple):
    answer: Answer
    equation: Node | None
    equation_error: str | None


def labels_of(record: Record, text: str, options: ReadOptions) -> Labels:
    """An equation in a notation that we cannot read leaves the answer usable; a typo does not."""
    answer_cell = options.columns.value(record.cells, "answer")
    written = _written_equation(record, text, options)
    equation, failure = None, None
    if written is not None:
        try:
            equation = _parse_equation(written, record, text, options)
        except EquationError as error:
            if answer_cell is None or _OWN_NOTATION.fullmatch(written):
                raise
            failure = str(error)
    if answer_cell is None:
        if equation is None:
            raise ProblemError("there is neither an answer nor an equation")
        return Labels(Answer.exactly(solve(equation)), equation, None)
    answer, worked_sum = _answer(answer_cell, equation, record, text, options)
    if _gives(equation, answer):
        return Labels(answer, equation, None)
    if written and _gives(cleaned := _as_formula(written, answer, text), answer):
        return Labels(answer, cleaned, None)
    _check_not_cut(record, options.columns)
    return Labels(answer, worked_sum if written is None else equation, failure)


def _gives(equation: Node | None, answer: Answer) -> bool:
    return equation is not None and answer.matches(try_solve(equation))


def _as_formula(written: str, answer: Answer, text: str) -> Node | None:
    """Read as steps, which may have units and remainders."""
    try:
        return parse(clean_formula(written, answer, text))
    except MwpError:
        return None


def _written_equation(record: Record, text: str, options: ReadOptions) -> str | None:
    cell = options.columns.value(record.cells, "equation")
    if cell is None:
        if options.columns.chosen.get("equation") == "":
            return None
        solutions = (record.cells[name] for name in options.columns.filled(record.cells, "answer"))
        worked = next((solution for solution in solutions if "<<" in str(solution)), None)
        return None if worked is None else equation_from_steps(str(worked), text)
    if isinstance(cell, Formula):
        if not _CELL_REFERENCE.search(cell.source):
            return cell.source.removeprefix("=")
        if not isinstance(cell.value, str):
            raise ProblemError(
                f"the equation {cell.source} refers to other cells; type its numbers"
            )
    check_cell(cell, "equation", text)
    return ";".join(map(str, cell)) if isinstance(cell, list) else str(cell).removeprefix("=")


def _parse_equation(written: str, record: Record, text: str, options: ReadOptions) -> Node:
    with_points = _with_points(written, options.decimal)
    unmasked = unmasked_equation(with_points, options.columns.value(record.cells, "numbers"))
    return parse(spell_mixed_numbers(unmasked, text))


def _with_points(equation: str, decimal: str | None) -> str:
    if decimal == "point" or _TWO_ARGUMENTS.search(equation):
        return equation
    if decimal == "comma":
        return with_decimal_points(equation)
    if any(member.count("=") > 1 for member in re.split("[;\n]", equation)):
        return equation  # its commas may part the equations of a system
    # A comma between digits is a decimal mark unless it groups thousands.
    return re.sub(r"(?<=\d),(?!\d{3}(?!\d))(?=\d)|(?<=\b0),(?=\d)", ".", equation)


def _answer(
    cell: Any, equation: Node | None, record: Record, text: str, options: ReadOptions
) -> tuple[Answer, Node | None]:
    """The answer, and the sum that it was written as, if any."""
    if isinstance(cell, Formula):
        if cell.value is None and _CELL_REFERENCE.search(cell.source):
            raise ProblemError(
                f"the answer is the formula {cell.source}, whose value was not saved; "
                "open the workbook in a spreadsheet and save it again"
            )
        if cell.value is None:
            return Answer.exactly(solve(parse(cell.source.removeprefix("=")))), None
        cell = cell.value
    check_cell(cell, "answer", text)
    choices = options.columns.value(record.cells, "choices")
    if choices is not None and not isinstance(cell, list):
        cell = chosen_answer(final_answer(str(cell)), choices)
    if not isinstance(cell, str) or isinstance(cell, JsonNumber):
        return parse_answer(cell), None
    written = final_answer(cell).removeprefix("=")
    answer = number_in(written, equation, record.delimiter, options.decimal)
    return answer, sum_in(written, answer)


def _check_not_cut(record: Record, columns: Columns) -> None:
    """An unquoted `1,550` leaves 1 as the answer, and moves 550 into the next column."""
    if record.delimiter != "," or columns.chosen.get("answer"):
        return
    heading = columns.filled(record.cells, "answer")[0]
    written, (next_heading, following) = record.cells[heading], record.cell_after(heading)
    is_start = re.fullmatch(r"\s*[-$£€]*[1-9]\d{0,2}", written)
    is_rest = re.fullmatch(r"\d{3}(?:\.\d+)?", following)
    if is_start and is_rest and not columns.is_known(next_heading):
        raise ProblemError(
            f"the answer {written} and the next cell may be one number, {written},{following}; put "
            f"that in quotation marks, or confirm the column with {how_to_name('answer', heading)}"
        )

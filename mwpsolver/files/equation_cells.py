"""Read a record's equation, and reconcile it with the record's answer.

A record is one entry of a file, such as a CSV row, with its cells by heading.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from mwpsolver.equations.parser import parse
from mwpsolver.equations.solver import solve, try_solve
from mwpsolver.equations.tree import Node
from mwpsolver.files.answer_cells import check_answer_not_cut, check_not_date_or_error, read_answer
from mwpsolver.files.columns import column_hint, is_blank
from mwpsolver.files.notations.checks import gives_answer
from mwpsolver.files.notations.composition import numbers_in
from mwpsolver.files.notations.final_answers import gold_solution
from mwpsolver.files.notations.formulas import clean_formula
from mwpsolver.files.notations.masked_numbers import is_masked, unmask_equation
from mwpsolver.files.notations.worked_answers import equation_from_steps
from mwpsolver.files.records import Formula, ReadOptions, Record
from mwpsolver.files.text_cells import with_decimal_points
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.binding import spell_mixed_numbers
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, MwpError, ProblemError

_PLAIN_ARITHMETIC = re.compile(r"(?:[A-Za-z]\s*=)?[\d\s.+\-*/^()]*")  # "x=9-2", or the typo "x=9-"
_PRINTED_LIST = re.compile(r"""\[[\[\s]*['"\]]""")  # "['x=5*9']" or "[]", but not "[2+3]*4"
_TWO_ARGUMENT_CALL = re.compile(r"(?:mod|gcd|gcf|lcm)\s*[(\[]", re.IGNORECASE)  # as in "gcd(12,18)"


def read_answer_and_equation(
    record: Record, text: str, options: ReadOptions
) -> tuple[Answer, Node | None, str | None]:
    """Read a record's answer and equation.

    A missing answer is computed from the equation. A missing equation is taken from an answer that
    is a calculation or has `<<…>>` steps. An equation that misses the answer is returned anyway.

    A problem has no answer only if its answer cell says so, in words or as an empty list. It then
    has no equation either.

    An equation in a notation that we cannot read leaves the answer usable. It raises
    `EquationError` if there is no answer, and so does a typo in plain arithmetic.

    Args:
        record: The record, which needs an answer, an equation or both.
        text: The problem's text, whose numbers the equation refers to.
        options: The user's choices of columns and decimal mark.

    Returns:
        The answer; the equation, or None; and why the equation could not be read, or None.
    """
    has_answer = options.columns.value(record.cells, "answer") is not None
    written = _written_equation(record, text, options)
    equation, equation_error = None, None
    if written is not None:
        try:
            equation = _parse_equation(written, record, text, options)
        except EquationError as error:
            if not has_answer or _PLAIN_ARITHMETIC.fullmatch(written):
                raise
            equation_error = str(error)
    if not has_answer:
        if equation is not None:
            return Answer.exactly(solve(equation)), equation, None
        if any(record.cells[name] == [] for name in options.columns.find(record.cells, "answer")):
            return Answer(()), None, None
        advice = "if the problem has no answer, write 'unanswerable'"
        raise ProblemError(f"there is neither an answer nor an equation; {advice}")
    answer, calculation = read_answer(record, text, equation, options)
    if not answer.labels:
        has_own_cell = options.columns.value(record.cells, "equation") is not None
        if has_own_cell and equation and numbers_in(equation) and try_solve(equation):
            raise ProblemError(f"the row says that there is no answer, but {written} gives one")
        return answer, None, None
    if gives_answer(equation, answer):
        return answer, equation, None
    if written:
        with suppress(MwpError):  # it may be steps with units and remainders, as in ASDiv
            cleaned = parse(clean_formula(written, answer, text))
            if gives_answer(cleaned, answer):
                return answer, cleaned, None
    check_answer_not_cut(record, options.columns)
    return answer, calculation if written is None else equation, equation_error


def _written_equation(record: Record, text: str, options: ReadOptions) -> str | None:
    """Return the equation as text, from its own cell or from a worked answer's `<<…>>` steps."""
    cell = options.columns.value(record.cells, "equation")
    if cell is None:
        if options.columns.chosen.get("equation") == "":  # the user has turned equations off
            return None
        for heading in options.columns.find_filled(record.cells, "answer"):
            if "<<" in str(record.cells[heading]):
                return equation_from_steps(gold_solution(str(record.cells[heading])), text)
        return None
    if isinstance(cell, Formula):
        if not cell.refers_to_cells:
            return cell.source.removeprefix("=")
        if not isinstance(cell.value, str):
            advice = "type its numbers"
            raise ProblemError(f"the equation {cell.source} refers to other cells; {advice}")
    check_not_date_or_error(cell, "equation", text)
    return ";".join(_listed_equations(cell)) or None


def _listed_equations(cell: object) -> Iterator[str]:
    """Yield a cell's equations: its text, or those in its lists, however deeply they are nested.

    A list may also be printed, as pandas leaves `['x=5*9']` in a CSV file.
    """
    pending = [cell]
    while pending:
        item = pending.pop()
        if isinstance(item, str) and _PRINTED_LIST.match(item):
            with suppress(SyntaxError, ValueError, TypeError):  # the parser then names the fault
                item = ast.literal_eval(item[: limits.EQUATION_CHARACTERS])
        if isinstance(item, list):
            pending += reversed(item)
        elif not is_blank(item):
            yield str(item).removeprefix("=")


def _parse_equation(written: str, record: Record, text: str, options: ReadOptions) -> Node:
    """Parse an equation after rewriting its decimal commas, masks and mixed numbers.

    A mask, such as `number0`, stands for a value in the record's `numbers` cell.
    """
    equation = _replace_decimal_commas(written, options.decimal)
    numbers = options.columns.value(record.cells, "numbers")
    if numbers is None and is_masked(equation):
        raise EquationError(f"the equation's numbers are masked; see {column_hint('numbers')}")
    return parse(spell_mixed_numbers(unmask_equation(equation, numbers), text))


def _replace_decimal_commas(equation: str, decimal: str | None) -> str:
    """Turn `0,6*2` into `0.6*2`, unless the commas may separate arguments or equations."""
    if decimal == "point" or _TWO_ARGUMENT_CALL.search(equation):
        return equation
    if decimal == "comma":
        return with_decimal_points(equation)
    if any(member.count("=") > 1 for member in re.split("[;\n]", equation)):
        return equation  # a system, such as "x+y=8,2x=6"
    # A comma between digits is a decimal mark ("3,5", "0,125") unless it groups thousands.
    return re.sub(r"(?<=\d),(?!\d{3}(?!\d))(?=\d)|(?<=\b0),(?=\d)", ".", equation)

"""Texts with `number0`, `number1`, … in place of their numbers, and equations in prefix order."""

import re
from collections.abc import Iterable
from fractions import Fraction

from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import format_number, to_text
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, ProblemError

PLACEHOLDER = re.compile(r"\bnumber(\d{1,3})\b", re.IGNORECASE)
_NUMBER = re.compile(
    r"[-+]?(?:\d+/0*[1-9]\d*|(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?)"
)
_OPERATORS = ("+", "-", "*", "/", "^", "**")
_FLOAT_ERROR = Fraction(1, 10**15)


def from_placeholders(
    text: str, numbers: str | Iterable[object], prefix_equation: str | None
) -> tuple[str, str | None]:
    """The text with its numbers put back, and the equation in infix order over those numbers.

    `numbers` is a list, or a cell such as `23 8` or `[23, 8]`. The equation may be infix already.
    """
    values = _read_numbers(numbers)

    def written(placeholder: re.Match[str]) -> str:
        index = int(placeholder[1])
        if index >= len(values):
            raise ProblemError(f"{placeholder[0]} has no value: the row lists {len(values)}")
        return format_number(values[index])

    text = PLACEHOLDER.sub(written, text)
    if prefix_equation is None or not prefix_equation.strip():
        return text, None
    infix = PLACEHOLDER.sub(lambda found: f"({written(found)})", _to_infix(prefix_equation))
    return text, to_text(parse(infix))


def _read_numbers(numbers: str | Iterable[object]) -> list[Fraction]:
    if isinstance(numbers, str):
        cell = numbers.strip()
        separator = r"""[\s,'"\[\]]+""" if cell.startswith("[") else r",?\s+|\s*;\s*"
        numbers = filter(None, re.split(separator, cell))
    return [_read_number(str(number).strip()) for number in numbers]


def _read_number(written: str) -> Fraction:
    if len(written) > limits.NUMBER_DIGITS or not _NUMBER.fullmatch(written):
        raise ProblemError(f"the list of numbers has {written[:20]!r}, which is not a number")
    value = Fraction(written.replace(",", ""))
    # Such files went through floating point, which turned 1/6 into 0.16666666666666666.
    simple = value.limit_denominator(1000)
    return simple if abs(simple - value) <= abs(value) * _FLOAT_ERROR else value


def _to_infix(equation: str) -> str:
    if len(equation) > limits.EQUATION_CHARACTERS:
        raise EquationError(f"equation too long: over {limits.EQUATION_CHARACTERS} characters")
    unknown, equals, expression = equation.rpartition("=")
    tokens = expression.split()
    if not tokens or tokens[0] not in _OPERATORS:
        return equation
    operands: list[str] = []
    for token in reversed(tokens):
        if token not in _OPERATORS:
            operands.append(f"({token})")
        elif len(operands) < 2:
            raise EquationError(f"incomplete prefix equation: {token!r} needs two numbers")
        else:
            operands.append(f"({operands.pop()}{token}{operands.pop()})")
    if len(operands) > 1:
        raise EquationError("incomplete prefix equation: an operator is missing")
    return unknown + equals + operands[0]

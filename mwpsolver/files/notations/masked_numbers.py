"""Put the numbers back into masked texts and equations, and convert prefix notation to infix.

Processed data sets write `Al has number0 figs and eats number1` with the equation
`- number0 number1`, and list the numbers, `9 2`, in a column of their own.
"""

import re
from fractions import Fraction
from itertools import count
from typing import Any

from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import format_number, to_text
from mwpsolver.files.notations.checks import check_length
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, ProblemError

_STANDARD_MASK = re.compile(r"\bnumber(\d{1,3})\b", re.IGNORECASE)
_INDEXED_MASK = re.compile(  # number0, num_1, N_00 or temp_a
    r"(?<![A-Za-z\d])(?:(?:number_?|num_?|n_?)(\d{1,2})|temp_([a-z]))(?![A-Za-z\d])", re.IGNORECASE
)
_BARE_MASK = re.compile(r"(?i:[\[<]num(?:ber)?[\]>])|(?<![A-Za-z])NUM(?![A-Za-z])")  # [num] or NUM
_NUMBER = re.compile(  # 1/6, -8.5, 1,200 or 1e-05
    r"[-+]?(?:\d+/0*[1-9]\d*|(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?)"
)
_SIGNS = ("+", "-", "*", "/", "^")
_OPERATORS = (*_SIGNS, "**")
_FLOAT_ERROR = Fraction(1, 10**15)


def from_placeholders(text: str, numbers: Any, equation: str | None) -> tuple[str, str | None]:
    """Fill in the masks `number0`, `number1`, … of a text and its equation.

    Args:
        text: The masked text.
        numbers: The masks' values, as a list or as a cell such as `23 8` or `[23, 8]`.
        equation: The masked equation in prefix or infix notation, or None.

    Returns:
        The text with its numbers, and the equation in infix notation or None.
    """
    values = _read_numbers(numbers)
    text = _fill_masks(text, values)
    if equation is None or not equation.strip():
        return text, None
    return text, _fill_equation(equation, values)


def is_masked(text: str) -> bool:
    """Tell whether a text or an equation has masks in place of its numbers.

    It needs a bare mask such as `NUM`, or a mask with the index 0, so "an N95 mask" and the
    unknowns n1 and n2 are not taken for masks. A mask of four or more characters, such as
    `number1`, is also enough in a text that has no other digits.
    """
    masks = list(_INDEXED_MASK.finditer(text))
    if _BARE_MASK.search(text) or any(_mask_index(mask) == 0 for mask in masks):
        return True
    is_spelled_out = any(len(mask[0]) > 3 for mask in masks)
    return is_spelled_out and not re.search(r"\d", _INDEXED_MASK.sub("", text))


def unmask_text(text: str, numbers: Any) -> str:
    """Fill a text's masks, such as `number0`, `N_00`, `temp_a` or `NUM`, from `numbers`.

    `numbers` is a list or a cell such as `23 8`. With None, the text is returned unchanged.
    """
    if numbers is None or not is_masked(text):
        return text
    return _fill_masks(_standardise_masks(text), _read_numbers(numbers))


def unmask_equation(equation: str, numbers: Any) -> str:
    """Fill an equation's masks from `numbers`, as in `unmask_text`, and write it in infix notation.

    An equation without masks is converted too, if it is in prefix notation: `- 9 2` gives `9-2`.
    An equation whose masks have no index, such as `NUM - NUM`, is not filled.
    """
    if numbers is not None and _INDEXED_MASK.search(equation):
        return _fill_equation(_standardise_masks(equation), _read_numbers(numbers))
    tokens = equation.split()
    operators = sum(token in _SIGNS for token in tokens)
    is_prefix = operators and tokens[0] in _SIGNS and len(tokens) == 2 * operators + 1
    return _fill_equation(equation, []) if is_prefix else equation


def _mask_index(mask: re.Match[str]) -> int:
    return int(mask[1]) if mask[1] else ord(mask[2].lower()) - ord("a")


def _standardise_masks(masked: str) -> str:
    """Rewrite masks such as `N_01`, `temp_b` or the second `NUM` as `number1`."""
    renamed = _INDEXED_MASK.sub(lambda mask: f"number{_mask_index(mask)}", masked)
    indices = count()
    return _BARE_MASK.sub(lambda _: f"number{next(indices)}", renamed)


def _fill_masks(masked: str, values: list[Fraction], form: str = "{}") -> str:
    def written_value(mask: re.Match[str]) -> str:
        if int(mask[1]) >= len(values):
            raise ProblemError(f"{mask[0]} has no value: the row lists {len(values)}")
        return form.format(format_number(values[int(mask[1])]))

    return _STANDARD_MASK.sub(written_value, masked)


def _fill_equation(equation: str, values: list[Fraction]) -> str:
    return to_text(parse(_fill_masks(_to_infix(equation), values, form="({})")))


def _read_numbers(numbers: Any) -> list[Fraction]:
    """Read a list of numbers, or a cell such as `['23', '8']`, `23 8`, `23, 8` or `23;8`."""
    if not isinstance(numbers, list):
        cell = str(numbers).strip()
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
    """Turn `x = - 9 2` into `x =((9)-(2))`. An infix equation is returned as it is."""
    check_length(equation)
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

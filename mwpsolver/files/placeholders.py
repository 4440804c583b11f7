"""Texts and equations whose numbers are masked, as `number0`, `N_00` or `temp_a`."""

import re
from itertools import count
from typing import Any

from mwpsolver.files.columns import how_to_name
from mwpsolver.files.notations import from_placeholders
from mwpsolver.support.errors import EquationError

_PLACEHOLDER = re.compile(
    r"(?<![A-Za-z\d])(?:(?:number_?|num_?|n_?)(\d{1,2})|temp_([a-z]))(?![A-Za-z\d])", re.IGNORECASE
)
_ANONYMOUS = re.compile(r"(?i:[\[<]num(?:ber)?[\]>])|(?<![A-Za-z])NUM(?![A-Za-z])")
_OPERATORS = ("+", "-", "*", "/", "^")


def _index(placeholder: re.Match[str]) -> int:
    return int(placeholder[1]) if placeholder[1] else ord(placeholder[2].lower()) - ord("a")


def is_masked(text: str) -> bool:
    """Masks count from 0, which tells them from an N95 mask and from the unknowns n1 and n2."""
    found = list(_PLACEHOLDER.finditer(text))
    if _ANONYMOUS.search(text) or any(_index(placeholder) == 0 for placeholder in found):
        return True
    is_spelled_out = any(len(placeholder[0]) > 3 for placeholder in found)
    return is_spelled_out and not re.search(r"\d", _PLACEHOLDER.sub("", text))


def unmasked_text(text: str, numbers: Any) -> str:
    if numbers is None or not is_masked(text):
        return text
    return from_placeholders(_renamed(text), _listed(numbers), None)[0]


def unmasked_equation(equation: str, numbers: Any) -> str:
    """In infix notation, also where it was given in prefix notation."""
    if numbers is None and is_masked(equation):
        raise EquationError(f"the equation's numbers are masked; see {how_to_name('numbers')}")
    if numbers is not None and _PLACEHOLDER.search(equation):
        return str(from_placeholders("", _listed(numbers), _renamed(equation))[1])
    tokens = equation.split()
    operators = sum(token in _OPERATORS for token in tokens)
    if operators and tokens[0] in _OPERATORS and len(tokens) == 2 * operators + 1:
        return str(from_placeholders("", [], equation)[1])
    return equation


def _renamed(masked: str) -> str:
    named = _PLACEHOLDER.sub(lambda placeholder: f"number{_index(placeholder)}", masked)
    indices = count()
    return _ANONYMOUS.sub(lambda _: f"number{next(indices)}", named)


def _listed(numbers: Any) -> str | list[object]:
    return numbers if isinstance(numbers, list) else str(numbers)

"""A colon makes a proportion (`x:6=10:4`), a clock time (`10:30-9:15`) or a division (`12:3`)."""

import re
from itertools import pairwise

from mwpsolver.support.errors import EquationError

_CLOCK = re.compile(
    r"(?<![\w.:])([01]?\d|2[0-4]):([0-5]\d)(?:\s*([ap])\.?m\b\.?)?(?![\w:]|\.\d)", re.IGNORECASE
)


def without_colons(equation: str) -> str:
    """One equation with `÷` for a ratio, and minutes since midnight for a clock time."""
    equation = equation.replace("::", "=")
    clocks = list(_CLOCK.finditer(equation))
    if clocks and len(clocks) == equation.count(":"):
        adds = "+" in equation or "-" in equation
        if any(clock[3] or clock[2][0] == "0" for clock in clocks) or (adds and len(clocks) > 1):
            return _CLOCK.sub(_minutes, equation)
        if adds:
            raise EquationError(
                f"{clocks[0][0]} is ambiguous: write a time with am or pm, and a division with '/'"
            )
    return _proportion(equation) or equation.replace(":", "÷")


def _minutes(clock: re.Match[str]) -> str:
    hours = int(clock[1])
    if clock[3]:
        hours = hours % 12 + 12 * (clock[3].lower() == "p")
    return str(60 * hours + int(clock[2]))


def _proportion(equation: str) -> str | None:
    """Between two ratios, the colon binds least: `2x:3=1/2:5`."""
    sides = [side.split(":") for side in equation.split("=")]
    if len(sides) != 2 or len(sides[0]) != len(sides[1]):
        return None
    if not all(_is_balanced(term) for side in sides for term in side):
        return None
    pairs = zip(pairwise(sides[0]), pairwise(sides[1]), strict=True)
    return ";".join(f"({a})/({b})=({c})/({d})" for (a, b), (c, d) in pairs)


def _is_balanced(term: str) -> bool:
    return sum(map(term.count, "([{")) == sum(map(term.count, ")]}"))

"""Reading recurring decimals as the fractions that they equal."""

import re
from fractions import Fraction

from mwpsolver.equations.tree import decimal_places
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError

_MARK = "[\u0304\u0305\u0307]"  # the combining macron, overline and dot
RECURRING = re.compile(
    rf"""(?<![\d.])(?P<whole>\d*(?:,\d{{3}})*+)\.(?P<places>\d*?)
    (?: \((?P<bracketed>\d+)\)
      | (?P<marked>\d{_MARK}(?:\d*{_MARK})*
          | \\(?:overline|bar)\s*(?:\{{\d+\}}|\d)
          | (?:\\dot\s*(?:\{{\d\}}|\d))(?:\d*\\dot\s*(?:\{{\d\}}|\d))*
          | (?<=\.)\d[ ](?:recurring|repeating)\b)
      | (?<=\d)(?:\.{{3,}}(?![\d.])|…|[ ]?\\l?dots\b|[ ](?:recurring|repeating)\b) )""",
    re.VERBOSE | re.ASCII,
)
"""Matches `0.(6)`, `0.6` with a line or a dot over the 6, `0.6 recurring` or `0.666...`."""
_LARGEST_FAMILIAR_DENOMINATOR = 30


def without_recurring_decimals(text: str) -> str:
    """Replace each recurring decimal of a `text` by a fraction: `0.(6)*12` gives `(2/3)*12`.

    Raises:
        EquationError: If it is not clear which digits recur, or whether any do.
    """
    return RECURRING.sub(_as_fraction, text)


def _as_fraction(match: re.Match[str]) -> str:
    value = recurring_value(match)
    return match[0] if value is None else f"({value})"


def recurring_value(match: re.Match[str]) -> Fraction | None:
    """Return the value of a `match` of `RECURRING`, or None for a product such as `2.5(4)`.

    Raises:
        EquationError: If it is not clear which digits recur, or whether any do.
    """
    if len(match[0]) > limits.NUMBER_DIGITS:
        raise EquationError(f"number too large: over {limits.NUMBER_DIGITS} digits")
    places = match["places"]
    period = re.sub(r"\D", "", match["bracketed"] or match["marked"] or "")
    if not period:
        places, period = _split_at_period(places, match[0])
    value = Fraction(f"0{match['whole'].replace(',', '')}.{places}0")
    value += Fraction(int(period), 10 ** len(places) * (10 ** len(period) - 1))
    if match["bracketed"] and places:
        # `2.5(4)` is a product. So may `0.1(6)` be, but it is also how 1/6 is often written.
        if decimal_places(value) is None and value.denominator <= _LARGEST_FAMILIAR_DENOMINATOR:
            product = match[0].replace("(", "*(")
            raise EquationError(f"{match[0]} is ambiguous: write {value} or {product}")
        return None
    return value


def _split_at_period(places: str, written: str) -> tuple[str, str]:
    """Split the places of `0.1666...` into "1" and "6". The period must be written twice."""
    for end in range(2, len(places) + 1):
        for length in range(1, end // 2 + 1):
            start = end - 2 * length
            period = places[start : start + length]
            if (period * len(places)).startswith(places[start:]):
                return places[:start], period
    raise EquationError(f"{written} is ambiguous: it is not clear which digits recur")

"""Finding decimals whose digits recur, such as "0.1666..." for 1/6."""

import re
from collections.abc import Iterator
from fractions import Fraction

from mwpsolver.problems.digits import Numeral, with_minus_sign

_RECURRING = re.compile(
    r"""(?<![\d.])(?P<whole>\d{0,20})\.(?:
        (?P<fixed>\d{0,20}?)(?P<block>
            \\(?:overline|bar)[ ]?(?:\{\d{1,20}\}|\d)
          | \\dot[ ]?\{?\d\}?(?:\d{0,20}\\dot[ ]?\{?\d\}?)?
          | (?:\d[\u0304\u0305]){1,20}                   # a line over each digit
          | \d\u0307(?:(?:\d\u0307?){0,20}\d\u0307)?     # a dot over the first and the last
          | (?<=\.)\(\d{1,20}\)
          | (?<=\.)\d[ ](?:recurring|repeating)\b)
      | (?P<before_run>\d{0,20}?)(?P<run>\d{1,6}?)(?P=run){1,20}
        (?:\.\.\.|…|[ ]?\\l?dots|[ ](?:recurring|repeating)\b))""",
    re.VERBOSE,
)
r"""Matches "0.\overline{6}", "0.1\dot{6}", "0.(6)", "0.6 recurring" and "0.1666..."."""


def find_recurring(text: str) -> Iterator[Numeral]:
    """Yield the recurring decimals of a text, in order, each with the fraction that it equals."""
    for match in _RECURRING.finditer(text):
        fixed = match["fixed"] or match["before_run"] or ""
        block = re.sub(r"\D", "", match["block"] or match["run"])
        rest = Fraction(int(block), (10 ** len(block) - 1) * 10 ** len(fixed))
        value = Fraction(f"{match['whole'] or 0}.{fixed}0") + rest
        yield with_minus_sign(text, Numeral(*match.span(), value, "fraction"))

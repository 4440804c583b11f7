"""A number as it stands in a text, and what its readers in every language share."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

Form = Literal["digits", "word", "fraction", "percent", "clock"]

BLANK = "\0"
"""Takes the place of characters that later patterns must not read, so that offsets stay true."""
CURRENCY = "$£€¥￥₹"
NOON = 12 * 60


class Numeral(NamedTuple):
    start: int
    end: int
    value: Fraction
    form: Form
    # The value is the figure as written times this: 1/100 for "25%", a million for "2 million".
    scale: Fraction = Fraction(1)

    def scaled(self, factor: Fraction | int, end: int, form: Form | None = None) -> "Numeral":
        """With a suffix such as "million" or "%" taken in."""
        return Numeral(self.start, end, self.value * factor, form or self.form, self.scale * factor)


def clock_time(start: int, end: int, minutes: Fraction | int) -> Numeral:
    """Minutes since midnight. The scale lets an equation that counts in hours find it too."""
    return Numeral(start, end, Fraction(minutes), "clock", Fraction(60))


def blank(match: re.Match[str]) -> str:
    return BLANK * len(match[0])


def without(text: str, numerals: Iterable[Numeral]) -> str:
    for start, end, *_ in numerals:
        text = text[:start] + BLANK * (end - start) + text[end:]
    return text


def preceded_by(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    """A look-behind of any width up to a few words, for a pattern that is anchored at its end."""
    return pattern.search(text, max(0, position - 40), position)

"""`Numeral`, a number at its place in a text, and the helpers that find one in any language."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

Form = Literal["digits", "word", "fraction", "percent", "clock"]
"""How a number is written: "12", "twelve", "3/4" or "half", "25%", or "9:15"."""

BLANK = "\0"
"""Overwrites characters that later patterns must not read, which keeps all offsets valid."""
CURRENCY = "$£€¥￥₹"


class Numeral(NamedTuple):
    """A number found at `text[start:end]`. The tokenizer turns it into a `Quantity`.

    Attributes:
        value: The exact value, such as 1/4 for "25%".
        form: How the number is written.
        scale: The value divided by the figure as written: 1/100 for "25%", and a million for "2
            million".
    """

    start: int
    end: int
    value: Fraction
    form: Form
    scale: Fraction = Fraction(1)

    def scaled(self, factor: Fraction | int, end: int, form: Form | None = None) -> "Numeral":
        """Extend the numeral over a suffix such as "million" or "%".

        Args:
            factor: What the suffix multiplies the value by.
            end: Where the suffix ends in the text.
            form: The new form, if the suffix changes it.
        """
        return Numeral(self.start, end, self.value * factor, form or self.form, self.scale * factor)


def clock_time(start: int, end: int, minutes: Fraction | int) -> Numeral:
    """Make the numeral for a clock time at `text[start:end]`, from its `minutes` since midnight.

    Its scale is 60, so that a gold equation's 9 (hours) can be matched to "9:00" as well as 540.
    """
    return Numeral(start, end, Fraction(minutes), "clock", Fraction(60))


def blank(match: re.Match[str]) -> str:
    """Return as many `BLANK`s as a match is long, for use as in `pattern.sub(blank, text)`."""
    return BLANK * len(match[0])


def without_numerals(text: str, numerals: Iterable[Numeral]) -> str:
    """Overwrite these numerals in the text with `BLANK`s."""
    for start, end, *_ in numerals:
        text = text[:start] + BLANK * (end - start) + text[end:]
    return text


def preceded_by(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    r"""Match a `pattern` that ends in `\Z` against the 40 characters of `text` before `position`.

    This stands in for a look-behind of varying width, which `re` lacks.
    """
    return pattern.search(text, max(0, position - 40), position)

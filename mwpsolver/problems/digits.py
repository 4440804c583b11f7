"""Finding numbers written in digits, with their signs, groups, exponents, fractions and LaTeX.

The readers of each language build on this, and return the same `Numeral`: a number at its place.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from mwpsolver.equations.recurring import RECURRING, recurring_value
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, ProblemError

Form = Literal["digits", "word", "fraction", "percent", "clock"]
"""How a number is written: "12", "twelve", "3/4" or "half", "25%", or "9:15"."""

BLANK = "\0"
"""Overwrites characters that later patterns must not read, which keeps all offsets valid."""
CURRENCY = "$£€¥￥₹"

_TO_ASCII = str.maketrans("０１２３４５６７８９％／⁄−－–﹣‐‑：", "0123456789%//------:")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_AFTER_CURRENCY = rf"(?:(?<=[{CURRENCY}])|(?<=[{CURRENCY}][ ])|(?<=Rs\.[ ])|(?<=Rs[. ]))"
_INDIAN_GROUPS = r"[1-9]\d?(?:,\d\d)+,\d{3}(?!,?\d)"  # 12,34,567
_SPACED_GROUPS = r"(?:[ ]\d{3})+(?![\d/])"  # the " 000 000" of "1 000 000"
# "85,90,100" and "100 200 300" could be lists. Such digits are one number only with a currency
# before them, a noun or decimals after them, or a group that starts with 0.
_INTEGER = rf"""(?:
      {_AFTER_CURRENCY}(?:{_INDIAN_GROUPS}|[1-9]\d\d{_SPACED_GROUPS})
    | (?<!\d,)(?:(?=[\d,]{{1,20}},0)|(?=[\d,]{{1,20}}(?:\.\d|[ ](?!and|or)[a-z]))){_INDIAN_GROUPS}
    | (?<!\d,)[1-9]\d{{0,2}}(?:(?:,|\{{,\}}|,\\!|\\,|[\u202f\u00a0\u2009])\d{{3}})+(?!\d)
    | (?<!\d[ ])(?:[1-9]\d?|[1-9]\d\d(?=(?:[ ]\d{{3}}){{0,4}}[ ]0)){_SPACED_GROUPS}
    | [1-9]\d{{0,2}}(?:(?:[ ]?,[ ]?|[ ])0\d\d)+(?!\d)
    | \d+ )"""
"""Matches, line by line: "₹12,34,567", "3,50,000 people", "1,200", "64 000", "10 ,000", "64"."""
_NOT_ZERO = r"(?=0*[1-9])"
_NUMBER = re.compile(
    rf"""(?:(?P<bracket_whole>\d+)?\((?P<bracket_top>\d+)/(?P<bracket_bottom>{_NOT_ZERO}\d+)\))
    | (?:(?P<latex_whole>\d+)[ ]?)?\\[dtc]?frac[ ]?
      (?P<latex_top>\d|\{{[ ]?-?\d+(?:\.\d+)?[ ]?\}})[ ]?
      (?P<latex_bottom>[1-9]|\{{[ ]?(?=[0.]*[1-9]){_INTEGER}(?:\.\d+)?[ ]?\}})
    | (?<![/.])(?<!/[ ])(?:(?P<whole>\d{{1,3}}|\d+(?=-))(?P<joint>[ -]))??
      (?P<top>\d+)(?P<slash>/|[ ]/[ ])(?P<bottom>{_NOT_ZERO}(?:[1-9]\d{{0,2}}(?:,\d00)+|\d+))
      (?![\d/]|\.\d|[ ]/[ ]\d)
    | (?:(?P<vulgar_whole>\d+)[ ]?)?(?P<vulgar>[¼-¾⅐-⅞])
    | (?P<decimal>{_INTEGER}(?:\.\d+)?|(?<![A-Za-z\d.\u4e00-\u9fff])\.\d+)
      (?P<power>[eE][-+]?\d\d?(?![\w.]\d|\w)
               |[ ]?(?:[x×*]|\\times|\\cdot)[ ]?10
                (?:\^-?\d\d?(?!\d)|\^\{{-?\d\d?\}}|⁻?[⁰¹²³⁴-⁹]{{1,2}}))?""",
    re.VERBOSE | re.ASCII,
)
r"""Matches, by alternative: "1(1/2)", "2\frac{1}{2}", "2 1/2" or "3/4", "1¾", "2.5" or "2.5e3"."""
_MINUS = re.compile(rf"(?<![^\s(\[{{=:,;，、（是为到至{CURRENCY}])-(?:\\?[{CURRENCY}])?\Z")
"""Matches the "-" or "-$" before a number, where it follows a space, a bracket or the like."""
_CHARGE = re.compile(r" (?:[a-z]+ly )?(?:fee|charge|payment|cost|bill|subscription|expense)")
_PERCENT = re.compile(r"\s?(?:\\?%|(?P<per_mille>‰))")
_IN_EXPRESSION_BEFORE = re.compile(r"[+*×÷=\u4e00-\u9fff] ?$")
_IN_EXPRESSION_AFTER = re.compile(r" ?[+*×÷=?\u4e00-\u9fff]|-\d", re.ASCII)
"""These two match an operator or a Chinese character next to "1-1/3", as in "1-1/3=x"."""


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


def plain_digits(text: str) -> str:
    """Replace the Unicode characters that numbers are written with by ASCII, one for one.

    These are the full-width digits, percent sign, slash and colon, a full-width point between such
    digits, the fraction slash, and hyphens and minus signs. Offsets into the text stay valid.
    """
    if text.isascii():
        return text
    return re.sub("(?<=[０-９])．(?=[０-９])", ".", text).translate(_TO_ASCII)


def find_digits(text: str) -> Iterator[Numeral]:
    """Yield the numbers written in digits, in order, from a text that `plain_digits` gave."""
    position = 0
    while match := _NUMBER.search(text, position):
        if len(match[0]) > limits.NUMBER_DIGITS:
            raise ProblemError(f"a number is too long: over {limits.NUMBER_DIGITS} digits")
        if match["top"] and not _is_one_number(match):
            first = match["whole"] or match["top"]
            position = match.start() + len(first)
            numeral = Numeral(match.start(), position, Fraction(first), "digits")
        else:
            position = match.end()
            numeral = Numeral(*match.span(), *_value_and_form(match))
        yield _with_minus_sign(text, numeral)


def recurring_matches(text: str) -> Iterator[re.Match[str]]:
    """Yield the matches of `RECURRING`, but not a price or the "2.5 recurring" of a fee."""
    for match in RECURRING.finditer(text):
        is_price = text[: match.start()].endswith(tuple(CURRENCY)) and "\\" not in match[0]
        describes_noun = match[0].endswith("ing") and _CHARGE.match(text, match.end())
        if not (is_price or describes_noun):
            yield match


def find_recurring(text: str) -> Iterator[Numeral]:
    """Yield the recurring decimals of a text, such as "0.1666...", but for ambiguous ones."""
    for match in recurring_matches(text):
        with suppress(EquationError):  # `find_digits` reads those as they are written
            if (value := recurring_value(match)) is not None:
                yield _with_minus_sign(text, Numeral(*match.span(), value, "fraction"))


def with_percent_sign(text: str, numeral: Numeral) -> Numeral:
    """Extend a numeral over a "%" or "‰" that follows it in the text, and scale its value."""
    if match := _PERCENT.match(text, numeral.end):
        return numeral.scaled(
            Fraction(1, 1000 if match["per_mille"] else 100), match.end(), "percent"
        )
    return numeral


def with_math_delimiters(text: str, numeral: Numeral) -> Numeral:
    """Extend a numeral over the dollar signs of LaTeX's "$5$", lest they be read as money."""
    before, after = text[: numeral.start], text[numeral.end :]
    if before.endswith("$") and after.startswith("$") and not after[1:2].isdigit():
        return numeral._replace(start=numeral.start - 1, end=numeral.end + 1)
    return numeral


def _is_one_number(match: re.Match[str]) -> bool:
    """Tell a fraction from the division in "12 / 4" and the subtraction in "40-6/3"."""
    if not match["whole"] and match["slash"] == "/":
        return True
    text = match.string
    is_subtraction = match["joint"] == "-" and bool(
        preceded_by(_IN_EXPRESSION_BEFORE, text, match.start())
        or _IN_EXPRESSION_AFTER.match(text, match.end())
    )
    return _read_digits(match["top"]) < _read_digits(match["bottom"]) and not is_subtraction


def _value_and_form(match: re.Match[str]) -> tuple[Fraction, Form]:
    if match["decimal"]:
        power = re.sub(r"^[eE]|^\D*10|[{}^]", "", match["power"] or "0")  # "×10^{8}" gives "8"
        exponent = int(power.translate(_SUPERSCRIPTS))
        return _read_digits(match["decimal"]) * Fraction(10) ** exponent, "digits"
    if match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
        return int(match["vulgar_whole"] or 0) + part, "fraction"
    style = next(style for style in ("bracket_", "latex_", "") if match[f"{style}top"])
    part = _read_digits(match[f"{style}top"]) / _read_digits(match[f"{style}bottom"])
    return int(match[f"{style}whole"] or 0) + part, "fraction"


def _read_digits(written: str) -> Fraction:
    """Read a decimal, ignoring the commas, spaces and braces in it."""
    return Fraction(re.sub(r"[^-\d.]", "", written))


def _with_minus_sign(text: str, numeral: Numeral) -> Numeral:
    minus = preceded_by(_MINUS, text, numeral.start)
    if not minus or text[: minus.start()].rstrip(" \t")[-1:].isdigit():
        return numeral  # "10 -4" is a subtraction or a range
    return numeral._replace(start=minus.start(), value=-numeral.value)

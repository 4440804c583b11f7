"""Finding the numbers in a text: digits, English words and Chinese numerals."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction

from mwpsolver import limits
from mwpsolver.errors import ProblemError
from mwpsolver.problems.languages.chinese import numerals as chinese
from mwpsolver.problems.languages.english import numerals as english
from mwpsolver.problems.numeral import Form, Numeral


def find_numerals(text: str) -> list[Numeral]:
    """The numerals in text order. Of two readings that overlap, the earlier and longer wins."""
    text = _plain_digits(text)
    readings = [*_digits(text), *english.find_numerals(text), *chinese.find_numerals(text)]
    found: list[Numeral] = []
    for numeral in sorted(readings, key=lambda it: (it.start, -it.end)):
        if not found or numeral.start >= found[-1].end:
            found.append(numeral)
    return found


# Digits

_WIDE = str.maketrans("０１２３４５６７８９％／⁄−", "0123456789%//-")
_DIGITS = re.compile(
    r"""(?P<minus>(?:(?<![^\s(\[=:（是为到至])-\$?)?)
    (?: (?P<whole>\d+)?(?P<open>\()(?P<top>\d+)/(?P<bottom>0*[1-9]\d*)\)
      | (?<![/.])(?:(?P<whole2>(?<!\d)\d{1,3}|\d+(?=-))(?:[ -]|[ ]and[ ](?!\S+[ ]of[ ]the)))??
        (?P<top2>\d+)/(?P<bottom2>0*[1-9]\d*)(?![\d/]|\.\d)
      | (?:(?P<whole3>\d+)[ ]?)?(?P<vulgar>[¼-¾⅐-⅞])
      | (?P<decimal>(?:[1-9]\d{0,2}(?:[,\u202f\u00a0]\d{3})+(?!\d)|\d+)(?:\.\d+)?
                   |(?<![A-Za-z\d.\u4e00-\u9fff])\.\d+) )""",
    re.VERBOSE | re.ASCII,
)
_ORDINAL_ENDING = re.compile(r"(?:st|nd|rd|th)\b")


def _plain_digits(text: str) -> str:
    """Full-width digits as ASCII, character for character, so that offsets stay true."""
    if text.isascii():
        return text
    return re.sub("(?<=[０-９])．(?=[０-９])", ".", text).translate(_WIDE)


def _digits(text: str) -> Iterator[Numeral]:
    for match in _DIGITS.finditer(text):
        if len(match[0]) > limits.NUMBER_DIGITS:
            raise ProblemError(f"a number is too long: over {limits.NUMBER_DIGITS} digits")
        start, (value, form) = match.start(), _read_digits(match)
        if form == "digits" and _ORDINAL_ENDING.match(text, match.end()):
            continue
        if match["minus"] and text[:start].rstrip()[-1:].isdigit():
            start += len(match["minus"])  # "10 -4" is a subtraction or a range
        elif match["minus"]:
            value = -value
        yield english.with_suffix(text, Numeral(start, match.end(), value, form))


def _read_digits(match: re.Match[str]) -> tuple[Fraction, Form]:
    if match["decimal"]:
        return Fraction(re.sub(r"[^\d.]", "", match["decimal"])), "digits"
    whole = int(match["whole"] or match["whole2"] or match["whole3"] or 0)
    if match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
    else:
        part = Fraction(f"{match['top'] or match['top2']}/{match['bottom'] or match['bottom2']}")
    return whole + part, "fraction"

"""Hiding digits that only look like a quantity ("3rd") or like one number ("3 250 ml cans")."""

import re

from mwpsolver.problems.digits import BLANK, blank, preceded_by
from mwpsolver.problems.languages.english.number_words import UNDER_100, UNITS

_LENGTH = "[mcdk]?m|ft|in|yd|mi"
_LOOKALIKE = re.compile(
    rf"""(?<![\d/.])(?:\d{{1,3}},)?\d{{1,99}}(?:st|nd|rd|th|\^\{{?(?:\\text\{{)?(?:st|nd|rd|th))\b
    | (?<![A-Za-z])(?:{_LENGTH}|s|sec|units?|feet|inch(?:es)?|[a-z]{{0,5}}met(?:er|re)s?)
      \}}?[ ]?\$?(?:\^|\*\*)[ ]?[{{(]?[23](?![\d.]\d|\d)
    | (?<![A-Za-z])(?:{_LENGTH})[23](?![A-Za-z\d]|[.,/]\d)
    # Names such as mp3, A4 and CO2, unless the letters are a currency or the text is unspaced.
    | \b(?!(?:[RPNX]|RM|RS|USD|EUR|GBP|PHP|INR|RMB|AED)\d)(?:[Mm]p|[A-Z]{{1,3}})\d\d?
      (?![\d%]|[ ]?[.,/]\d|[^\0-\u2fff])
    | \b[23]-?D\b | \b(?i:covid)-19\b
    | (?i:\b(?:to|into)[ ](?:\d|{UNITS})
      (?=[ ]?(?:decimal[ ]place|significant|sig\b|d\.?p\b|s\.?f\b)))""",
    re.VERBOSE | re.ASCII,
)
"""Matches, by alternative: "21st", "ft^3", "cm2", a name such as "A4", "3D", "covid-19", and the
"to 2" of "to 2 decimal places"."""
_MEASURE = (
    "m[lLg]|k?g|[ck]?m|oz|lbs?|gram|ounce|pound|dollar|cent|page|piece|watt|met(?:er|re)|foot|mile"
)
# A count, and then the size of what is counted: "12 1/2-pound bags", "3 250 ml cans".
_COUNT_AND_SIZE = re.compile(
    rf"\b\d{{1,3}}(?= (?:\d+/\d+-[a-z]+|[1-9]\d\d(?:-[a-z]+| ?(?:{_MEASURE}))) [a-z]+s\b) ", re.A
)
_AFTER_COUNT = re.compile(rf"(?:\d|\b{UNDER_100}|\b(?:an?|many|some|of|the)) \Z", re.I)
# The "day 3 " of "On day 3 120 people came."
_NAMED_BY_NUMBER = re.compile(
    r"\b(?i:day|week|grade|class|room|round|January|February|March|April|May|June|July|August"
    r"|September|October|November|December) \d\d? (?=[1-9]\d\d\b)"
)


def without_lookalikes(text: str) -> str:
    """Blank out ordinals ("3rd"), names with digits ("mp3") and the exponents of units ("ft^3").

    The space between two numbers, as in "3 250 ml cans", is blanked too, so that it is not read as
    grouping thousands. The text keeps its length.
    """
    text = _NAMED_BY_NUMBER.sub(_blank_final_space, _LOOKALIKE.sub(blank, text))
    return _COUNT_AND_SIZE.sub(_blank_space_after_count, text)


def _blank_final_space(match: re.Match[str]) -> str:
    return match[0][:-1] + BLANK


def _blank_space_after_count(match: re.Match[str]) -> str:
    """Separate a count from a size, unless a count came before: "four 2 1/2-pound bags".

    A word such as "a", "the", "of" or "some" keeps them joined too.
    """
    counted = preceded_by(_AFTER_COUNT, match.string, match.start())
    return match[0] if counted else _blank_final_space(match)

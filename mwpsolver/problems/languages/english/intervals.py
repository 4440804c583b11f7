"""Finding a group's size, a step or a place: "in threes", "every 15th", "the 9th term"."""

import re
from collections.abc import Iterator
from fractions import Fraction

from text_to_num import alpha2digit

from mwpsolver.problems.digits import Form, Numeral, preceded_by
from mwpsolver.problems.languages.english.number_words import ORDINAL, read_cardinal

_FLAGS = re.IGNORECASE | re.ASCII
_GROUPS = re.compile(
    r"\b(?:in|into|by|(?:groups|rows|sets|teams|bundles) of) "
    r"(?P<size>(?:twenty[ -])?fives|(?:two|three|four|seven|eight|nine|ten|eleven|twelve|fifteen)s"
    r"|sixes|(?:twen|thir|for|fif)ties|(?P<hundreds>hundreds))\b"
    r"(?!['’]| (?:of|place|digit|column|position|and (?:ones|units))|, (?:tens|ones|units))",
    _FLAGS,
)
_COUNTS = re.compile(r"\bcount\w*(?: \w+)? \Z", _FLAGS)
_NTH = (
    rf"(?P<step>(?P<digits>\d{{1,6}})(?:st|nd|rd|th)|other|{ORDINAL})\b"
    r"(?![ -](?:grade|class|year (?:student|pupil))|[ ]of\b|-)"
)
_EVERY = re.compile(rf"\bevery {_NTH}", _FLAGS)
_PLACE = re.compile(rf"\b(?:the|its|his|her) {_NTH}", _FLAGS)
_IS_PATTERN = re.compile(
    rf"\b(?:pattern|sequence|(?:\d+(?:st|nd|rd|th)|{ORDINAL}) term|so on|continues|carries on)\b",
    _FLAGS,
)
_FIRST_FAR_PLACE = 5  # "the first" to "the fourth" name the terms that are given, and the next
_TIME_UNIT = r"(?:day|night|morning|evening|week|weekend|month|year|hour|minute|[a-z]{3,6}day)\b"
_NOUN = (
    r"(?:one|person|child|customer|student|pupil|visitor|guest|house|page|step|stair|seat|row|bead"
    r"|tile|post|tree|car|number|square|locker|box|item|ticket|plant|flower|lap|floor)\b"
)
_TAKEN_IN_TURN = re.compile(rf" (?:{_TIME_UNIT}(?! of the week)|{_NOUN})", _FLAGS)
"""Matches what shows that "every second" is no time, and that "every other" skips one."""
_MEANS_ALL_OTHERS = re.compile(r"\b(?:with|than|against|plays?|played|greets?|to|and) \Z", _FLAGS)


def find_intervals(text: str) -> Iterator[Numeral]:
    """Yield the 3 of "in threes" and "every third day", and the 2 of "every other day".

    In a text about a pattern, a far place such as "the 20th" is a number too.
    """
    for match in _GROUPS.finditer(text):
        # "Sales, in hundreds" names a unit.
        if not match["hundreds"] or preceded_by(_COUNTS, text, match.start()):
            size = re.sub("(?<=x)es$|s$", "", match["size"].lower().replace("ties", "ty"))
            yield Numeral(*match.span("size"), Fraction(read_cardinal(size)), "word")
    ordinals = [(match, 2) for match in _EVERY.finditer(text)]
    if _IS_PATTERN.search(text):
        ordinals += [(match, _FIRST_FAR_PLACE) for match in _PLACE.finditer(text)]
    for match, least in ordinals:
        if (step := _read_step(match)) >= least:
            form: Form = "digits" if match["digits"] else "word"
            yield Numeral(*match.span("step"), Fraction(step), form)


def _read_step(match: re.Match[str]) -> int:
    """Read an ordinal, or "other". It gives 0 in "shakes hands with every other guest"."""
    text, word = match.string, match["step"].lower()
    if match["digits"]:
        return int(match["digits"])
    if word in ("other", "second"):
        is_about_time = re.match(f" {_TIME_UNIT}", text[match.end() :], _FLAGS)
        means_all = word == "other" and preceded_by(_MEANS_ALL_OTHERS, text, match.start())
        skips = _TAKEN_IN_TURN.match(text, match.end()) and (is_about_time or not means_all)
        return 2 if skips else 0
    # text2num does not know "sixtieth".
    figures = re.findall(r"\d+", alpha2digit(word.replace("ieth", "y"), "en", 0))
    return int(figures[0]) if len(figures) == 1 else 0

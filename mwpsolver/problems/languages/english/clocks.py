"""English clock times, in minutes since midnight."""

import re
from collections.abc import Iterator
from fractions import Fraction

from mwpsolver.problems.languages.english.cardinals import UNDER_100, UNITS, read_cardinal
from mwpsolver.problems.numeral import CURRENCY, NOON, Numeral, clock_time, preceded_by

_FLAGS = re.IGNORECASE | re.ASCII
_TIME = re.compile(
    rf"(?<![\w{CURRENCY}/])(?<!\d[.,:])"
    rf"(?:(?P<offset>half|(?:a )?quarter|(?:\d\d?|{UNDER_100})(?: minutes)?)[ -]past[ -]"
    r"|(?P<quarter_to>(?:a )?quarter (?:to|till) ))?"
    rf"(?P<hour>2[0-4]|[01]?\d|ten|eleven|twelve|{UNITS})"
    r"(?:(?P<colon>[:.]| : )(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?"
    r"|[ -](?P<spoken>fifteen|thirty|forty[ -]five))?(?![\d%]|[.,:/]\d)"
    r"(?P<oclock> ?o ?['’]? ?clock\b)?"
    # The stop of "p.m." is left where it also ends the sentence.
    r"(?: ?(?P<half>[ap])(?:m\b|(?:\. ?| \. )m\b(?: ?\.(?!\s*\Z|\s+(?-i:[A-Z])))?)"
    r"| (?P<twelve>noon|midday|midnight)\b|\b)",
    _FLAGS,
)
_PART_OF_DAY = re.compile(
    r" (?:(?:in the|this|that|the next|every) (?:(?P<morning>morning)|afternoon|evening)"
    r"|(?P<night>at night|tonight))\b",
    _FLAGS,
)
_NOON_OR_MIDNIGHT = re.compile(r"\b(?:noon|midday|(?P<midnight>midnight))\b", _FLAGS)
_AT = re.compile(r"\b(?:at|until|till|since|before|after) \Z", _FLAGS)
_FROM = re.compile(r"\b(?:from|between) \Z", _FLAGS)
_UNTIL = re.compile(r" ?- ?| (?:to|until|till|and) ", _FLAGS)
_COUNTED = re.compile(r" (?:of|[a-z]{3,}s|people)\b")  # "gave a quarter to 3 friends"
_RATIO = re.compile(r"\b(?:ratios?|scale|odds|proportion\w*|dilut\w+)\b", _FLAGS)
_SCORE = re.compile(r"\b(?:scor\w+|won|wins?|beats?|lost|loses?|leads?|led|mix\w*)\b|=", _FLAGS)


def find_clocks(text: str) -> list[Numeral]:
    matches = list(_TIME.finditer(text))
    clocks: list[Numeral] = []
    for match in reversed(matches):  # the end of a range says how to read its start
        minutes = _minutes(match)
        if clocks and _starts_range(match, clocks[0]):
            is_afternoon = minutes < NOON and minutes + NOON <= clocks[0].value
            clocks.insert(0, clock_time(*match.span(), minutes + NOON * is_afternoon))
        elif _is_clock(match):
            clocks.insert(0, clock_time(*match.span(), minutes))
    return sorted([*clocks, *_noons(text, clocks)]) if clocks else []


def _is_clock(match: re.Match[str]) -> bool:
    text, start, end = match.string, *match.span()
    if match["half"] or match["oclock"] or match["twelve"]:
        return True
    if match["offset"] or match["quarter_to"]:
        return not _COUNTED.match(text, end)
    is_at = bool(preceded_by(_AT, text, start))
    if match["colon"] == ":":
        return is_at or match["minute"][0] == "0" or not _speaks_of_ratio(text, start, end)
    if match["colon"] == " : " or match["spoken"]:
        return is_at
    return is_at and bool(_PART_OF_DAY.match(text, end))


def _speaks_of_ratio(text: str, start: int, end: int) -> bool:
    sentence = re.split(r"[.?!]\s", text[:start])[-1] + re.split(r"[.?!]\s", text[end:])[0]
    is_range = preceded_by(_FROM, text, start) or re.search(r":\d\d (?:to|and) \Z", text[:start])
    return bool(_RATIO.search(text) or (_SCORE.search(sentence) and not is_range))


def _starts_range(match: re.Match[str], end: Numeral) -> bool:
    """The 9 of "from 9 to 11 am" or "9-11 am", which has no "am" of its own."""
    text = match.string
    link = _UNTIL.fullmatch(text, match.end(), end.start)
    if not link or match["half"] or match["twelve"] or match["hour"].startswith("0"):
        return False
    says_half = re.search(r"(?i)[ap][. ]*m[. ]*\Z", text[end.start : end.end])
    if not says_half and (match["minute"] or match["oclock"]):
        return False
    return link[0] == "-" or bool(preceded_by(_FROM, text, match.start()))


def _minutes(match: re.Match[str]) -> Fraction:
    hour = read_cardinal(match["hour"])
    part_of_day = _PART_OF_DAY.match(match.string, match.end())
    if hour <= 12 and match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    elif hour == 12 and (match["twelve"] or "").lower() == "midnight":
        hour = 0
    elif hour <= 12 and part_of_day:
        small_hours = part_of_day["night"] and hour % 12 < 5
        hour = hour % 12 + (0 if part_of_day["morning"] or small_hours else 12)
    minute = read_cardinal(match["minute"] or match["spoken"] or "0")
    if offset := (match["offset"] or "").lower().removeprefix("a ").removesuffix(" minutes"):
        minute += {"half": 30, "quarter": 15}.get(offset) or read_cardinal(offset)
    if match["quarter_to"]:
        return Fraction((60 * hour - 15) % (2 * NOON))
    return 60 * hour + minute + Fraction(int(match["second"] or 0), 60)


def _noons(text: str, clocks: list[Numeral]) -> Iterator[Numeral]:
    """Midnight ends the day when it comes after another time, and otherwise starts it."""
    for match in _NOON_OR_MIDNIGHT.finditer(text):
        if not any(clock.start <= match.start() < clock.end for clock in clocks):
            midnight = 2 * NOON if clocks[0].start < match.start() else 0
            yield clock_time(*match.span(), midnight if match["midnight"] else NOON)

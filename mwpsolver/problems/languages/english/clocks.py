"""Finding English clock times, such as "9:15", "7 p.m." and "half past three"."""

import re
from collections.abc import Iterator
from fractions import Fraction

from mwpsolver.problems.digits import CURRENCY, Numeral, clock_time, preceded_by, without_numerals
from mwpsolver.problems.languages.english.number_words import UNDER_100, UNITS, read_cardinal
from mwpsolver.problems.languages.english.timetables import find_timetable_times

_NOON = 12 * 60
_FLAGS = re.IGNORECASE | re.ASCII
_TIME = re.compile(
    rf"(?<![\w{CURRENCY}/])(?<!\d[.,:])"
    rf"(?:(?P<offset>half|(?:a )?quarter|(?:\d\d?|{UNDER_100})(?: minutes)?)"
    r"[ -](?:past|(?<=quarter )after)[ -]"
    r"|(?P<before>(?:a )?quarter|five|ten|twenty(?:[ -]five)?|5|10|2[05]"
    rf"|(?:\d\d?|{UNDER_100}) minutes) (?:to|till) )?"
    rf"(?P<hour>2[0-4]|[01]?\d|ten|eleven|twelve|{UNITS})"
    r"(?:(?P<colon>[:.]| : )(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?"
    r"|[ -](?P<spoken>fifteen|thirty|forty[ -]five))?(?![\d%]|[.,:/]\d)"
    r"(?P<oclock> ?o ?['’]? ?clock\b)?"
    # The stop of "p.m." is left where it also ends the sentence.
    r"(?: ?(?P<am_pm>[ap])(?:m\b|(?:\. ?| \. )m\b(?: ?\.(?!\s*\Z|\s+(?-i:[A-Z])))?)"
    r"| (?P<twelve>noon|midday|midnight)\b|\b)",
    _FLAGS,
)
"""Matches whatever may be a time, from "a quarter to 5 pm" to a bare "9". See `_is_clock`."""
_PART_OF_DAY = re.compile(
    r" (?:(?:in the|this|that|the next|every) (?:(?P<morning>morning)|afternoon|evening)"
    r"|(?P<night>at night|tonight))\b",
    _FLAGS,
)
_BEFORE_MINUTES_TO_HOUR = re.compile(
    r"\b(?:at|until|till|since|(?:it|time) (?:is|was)(?: now)?|it['’]s|shows|says) \Z", _FLAGS
)
_AFTER_HOUR = re.compile(
    r"\s*(?:[.,;?!)]|\Z)| (?:and|until|till|on|in (?!favou?r)|at|for|but|so|when|with|after|then"
    r"|now|he|she|they|it|we|to(?:day|night|morrow)?|every|each|th(?:e|is|at))\b",
    _FLAGS,
)
"""Matches what may follow a time, as the noun of "20 minutes to one town" may not."""
_NOON_OR_MIDNIGHT = re.compile(r"\b(?:noon|midday|(?P<midnight>midnight))\b", _FLAGS)
ASKS_FOR_TIME = re.compile(
    r"\b(?:(?:what|which) (?:clock )?time\b|what o['’]?clock"
    r"|when (?:do|does|did|will|would|is|was|are|were|should|must|can|could|shall)\b|when ?\?"
    r"|when['’]s\b|at what hour"
    r"|(?:what(?: is| was| will be| would be|['’]s)|find|give|work out|calculate|determine|state"
    r"|write|tell me) (?:the|his|her|its|their|my|\w+['’]s) (?:[a-z'’]+ ){0,2}(?:bed)?time\b"
    r"(?! (?:taken|spent|difference|between|needed|in (?:minutes|hours)))"
    r"|what (?:will|would|does|did) the (?:time be|(?:clock|watch) (?:show|say|read))"
    r"|(?:find|work out|tell me|know|wonders?)(?: out)? when\b"
    r"|(?:at|by|until|time(?: is| will be|:)) ?(?:_{2,}|\?|\Z))",
    _FLAGS,
)
"""Matches a question for a time of day, such as "At what time" or "When does"."""
_ASKS_FOR_DURATION = re.compile(
    r"\bhow (?:long|much time|many (?:more )?(?:minutes|hours))", _FLAGS
)
_SINCE = re.compile(r"\b(?:since|after|past|from) \Z", _FLAGS)
_AT = re.compile(r"\b(?:at|until|till|since|before|after) \Z", _FLAGS)
_FROM = re.compile(r"\b(?:from|between) \Z", _FLAGS)
_UNTIL = re.compile(r" ?- ?| (?:to|until|till|and) ", _FLAGS)
_PLURAL_OR_OF = re.compile(r" (?:of|[a-z]{3,}s|people)\b")  # "gave a quarter to 3 friends"
_RATIO = re.compile(r"\b(?:ratios?|scale|odds|proportion\w*|dilut\w+)\b", _FLAGS)
_SCORE = re.compile(r"\b(?:scor\w+|won|wins?|beats?|lost|loses?|leads?|led|mix\w*)\b|=", _FLAGS)


def find_clocks(text: str) -> list[Numeral]:
    """Find the clock times of an English text, in order, as minutes since midnight.

    The words "noon" and "midnight" alone count only if the text has another clock time, or asks
    for a time or a duration.
    """
    clocks: list[Numeral] = []
    for match in reversed(list(_possible_times(text))):  # a range's end says how to read its start
        minutes = _minutes_since_midnight(match)
        if clocks and _starts_range(match, clocks[0]):
            if minutes < _NOON and minutes + _NOON <= clocks[0].value:  # the 3 of "3-4 pm"
                minutes += _NOON
            clocks.insert(0, clock_time(*match.span(), minutes))
        elif _is_clock(match):
            clocks.insert(0, clock_time(*match.span(), minutes))
    clocks = sorted([*clocks, *find_timetable_times(without_numerals(text, clocks), bool(clocks))])
    if not clocks and not (_NOON_OR_MIDNIGHT.search(text) and _is_about_time(text)):
        return []
    return sorted([*clocks, *_noons_and_midnights(text, clocks)])


def _is_about_time(text: str) -> bool:
    return bool(ASKS_FOR_TIME.search(text) or _ASKS_FOR_DURATION.search(text))


def _possible_times(text: str) -> Iterator[re.Match[str]]:
    """Yield the matches of `_TIME`. Where "ten to six" is not one time, yield each number apart."""
    for match in _TIME.finditer(text):
        if not match["before"] or _is_minutes_to_hour(match):
            yield match
        else:
            yield from _TIME.finditer(text, match.start(), match.end("before"))
            yield from _TIME.finditer(text, match.start("hour"), match.end())


def _is_minutes_to_hour(match: re.Match[str]) -> bool:
    """Tell "ends at twenty to six" from "a ratio of twenty to six" and "from ten to six"."""
    text, before = match.string, match["before"].lower()
    if before.endswith("quarter"):
        return True
    hour = read_cardinal(match["hour"])
    if match["minute"] or hour > 12 or _is_ratio_or_score(text, *match.span()):
        return False
    if before.isdigit() and int(before) < hour:
        return False  # "at 5 to 10" is a range
    if preceded_by(_FROM, text, match.start()):
        return before.startswith("twenty") and text.startswith((" until", " to "), match.end())
    follows_cue = preceded_by(_BEFORE_MINUTES_TO_HOUR, text, match.start())
    return bool(follows_cue and _AFTER_HOUR.match(text, match.end()))


def _is_clock(match: re.Match[str]) -> bool:
    """Tell whether a match is a time, from its own form and from the words around it."""
    text, start, end = match.string, *match.span()
    if match["am_pm"] or match["oclock"] or match["twelve"]:
        return True
    if match["offset"] or match["before"]:
        return not _PLURAL_OR_OF.match(text, end)
    follows_at = bool(preceded_by(_AT, text, start))
    if match["colon"] == ":":
        return follows_at or match["minute"][0] == "0" or not _is_ratio_or_score(text, start, end)
    if match["colon"] == " : " or match["spoken"]:
        return follows_at
    return follows_at and bool(_PART_OF_DAY.match(text, end))


def _is_ratio_or_score(text: str, start: int, end: int) -> bool:
    sentence = re.split(r"[.?!]\s", text[:start])[-1] + re.split(r"[.?!]\s", text[end:])[0]
    is_range = preceded_by(_FROM, text, start) or re.search(r":\d\d (?:to|and) \Z", text[:start])
    return bool(_RATIO.search(text) or (_SCORE.search(sentence) and not is_range))


def _starts_range(match: re.Match[str], end: Numeral) -> bool:
    """Tell whether a match starts a range that ends at a time, like the 9 of "9-11 am"."""
    text = match.string
    link = _UNTIL.fullmatch(text, match.end(), end.start)
    if not link or match["am_pm"] or match["twelve"] or match["hour"].startswith("0"):
        return False
    ends_in_am_or_pm = re.search(r"(?i)[ap][. ]*m[. ]*\Z", text[end.start : end.end])
    if not ends_in_am_or_pm and (match["minute"] or match["oclock"]):
        return False
    return link[0] == "-" or bool(preceded_by(_FROM, text, match.start()))


def _minutes_since_midnight(match: re.Match[str]) -> Fraction:
    hour = read_cardinal(match["hour"])
    part_of_day = _PART_OF_DAY.match(match.string, match.end())
    if hour <= 12 and match["am_pm"]:
        hour = hour % 12 + (12 if match["am_pm"].lower() == "p" else 0)
    elif hour == 12 and (match["twelve"] or "").lower() == "midnight":
        hour = 0
    elif hour <= 12 and part_of_day:
        small_hours = part_of_day["night"] and hour % 12 < 5
        hour = hour % 12 + (0 if part_of_day["morning"] or small_hours else 12)
    minute = read_cardinal(match["minute"] or match["spoken"] or "0")
    if match["offset"]:
        minute += _read_minutes(match["offset"])
    if match["before"]:
        return Fraction((60 * hour - _read_minutes(match["before"])) % (2 * _NOON))
    return 60 * hour + minute + Fraction(int(match["second"] or 0), 60)


def _read_minutes(written: str) -> int:
    """Read the minutes before a "past" or a "to", such as "a quarter" or "20 minutes"."""
    words = written.lower().removeprefix("a ").removesuffix(" minutes")
    return {"half": 30, "quarter": 15}.get(words) or read_cardinal(words)


def _noons_and_midnights(text: str, clocks: list[Numeral]) -> Iterator[Numeral]:
    """Yield the words "noon" and "midnight" as times, where they are not part of `clocks`.

    Midnight ends the day when it comes after another time, and otherwise starts it, as it does in
    "since midnight".
    """
    matches = list(_NOON_OR_MIDNIGHT.finditer(text))
    first = min([clock.start for clock in clocks] + [match.start() for match in matches])
    for match in matches:
        if not any(clock.start <= match.start() < clock.end for clock in clocks):
            ends_day = first < match.start() and not preceded_by(_SINCE, text, match.start())
            midnight = 2 * _NOON if ends_day else 0
            yield clock_time(*match.span(), midnight if match["midnight"] else _NOON)

"""Finding clock times that look like plain numbers, such as "8.40" and "0645 hours"."""

import re

from mwpsolver.problems.digits import CURRENCY, Numeral, clock_time, preceded_by

_FLAGS = re.IGNORECASE | re.ASCII
_TIME = re.compile(
    rf"(?<![\w{CURRENCY}/.,:])(?P<hour>2[0-3]|[01]\d|[1-9](?=[.h]))(?P<joint>[.h]?)"
    r"(?P<minute>[0-5]\d)(?:(?P<hours> ?(?:hours|hrs|h)\b)|(?=[.,;?!)](?!\d)|\s*\Z| ?[-–] ?\d"
    r"| (?:and|to|until|till|on|in|at|for|but|so|when|with|after|then|the|he|she|they|it|we|today"
    r"|tomorrow|every|sharp)\b))",
    _FLAGS,
)
"""Matches "8.40", "14h30" or "0645 hours", with no other unit after it."""
_AT = re.compile(r"\b(?:at|until|till|since|(?:it|time) is(?: now)?) \Z", _FLAGS)
_TRAVELS_AT = re.compile(r"\b(?:leav|left|arriv|depart|land|dock)\w*(?: \w+){0,2} at \Z", _FLAGS)
_TRADE = re.compile(r"\b(?:buys?|bought|sells?|sold|priced?|valued|rated|trad\w+)\b[^.]*\Z", _FLAGS)
_RANGE = re.compile(r" ?[-–] ?| (?:to|and|until|till) ", _FLAGS)
_ABOUT_TIME = re.compile(
    r"\b(?:how long|what time|how (?:much time|many (?:minutes|hours))|duration)\b", _FLAGS
)


def find_timetable_times(text: str, has_other_times: bool) -> list[Numeral]:
    """Find such times in an English text, in order, as minutes since midnight.

    A time is certain by its form, as "08.40" is, or after "leaves at". Another one needs an "at"
    before it, and a sign that the text is about times. The other end of a range is a time too.

    Args:
        text: The text, in which other clock times are blanked out.
        has_other_times: Whether it had any.
    """
    matches = list(_TIME.finditer(text))
    certain = [match for match in matches if _is_certain(match)]
    likely = [match for match in matches if match in certain or _is_likely(match)]
    is_one_of_several = len(likely) + has_other_times > 1 or "what time" in text.lower()
    if not certain and not (likely and is_one_of_several and _ABOUT_TIME.search(text)):
        return []
    return [
        clock_time(*match.span(), 60 * int(match["hour"]) + int(match["minute"]))
        for match in matches
        if any(match is time or _form_a_range(match, time) for time in likely)
    ]


def _is_certain(match: re.Match[str]) -> bool:
    text, start = match.string, match.start()
    is_marked = bool(match["joint"] or match["hours"])
    if re.match(r"0\d", match[0]):
        return is_marked or bool(preceded_by(_AT, text, start))
    return match["joint"] == "h" or (is_marked and bool(preceded_by(_TRAVELS_AT, text, start)))


def _is_likely(match: re.Match[str]) -> bool:
    """Tell whether a match follows an "at", and can be neither a year nor a price."""
    text, start = match.string, match.start()
    if not (match["joint"] or match["hours"]) or preceded_by(_TRADE, text, start):
        return False
    return bool(preceded_by(_AT, text, start))


def _form_a_range(one: re.Match[str], other: re.Match[str]) -> bool:
    first, second = sorted((one, other), key=re.Match.start)
    return bool(_RANGE.fullmatch(first.string, first.end(), second.start()))

"""Putting a text's clock times on one line, on which later is larger, and writing such a time."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from mwpsolver.problems.digits import Numeral

HALF_DAY, DAY = 12 * 60, 24 * 60

_FLAGS = re.IGNORECASE | re.ASCII
_AM_OR_PM = re.compile(r"(?<![a-z])[ap][. ]*m\b|noon|midday|midnight", _FLAGS)
_ON_24_HOURS = re.compile(r"(?:0\d|1[3-9]|2[0-4])[:.时点]|\d{4}|\d\d?h|.*\d ?(?:hours|hrs)", _FLAGS)
_PART_OF_DAY_AFTER = re.compile(
    r" (?:(?:[a-z]+ ){1,2}(?:morning|afternoon|evening|night)|tonight)\b", _FLAGS
)
_PART_OF_DAY_BEFORE = re.compile(r"(?:[上中下]午|[早晚]上?|晨|夜[里间])的?\Z")

# These are searched for in the words that lead up to a time, from the time before it.
_RANGE = re.compile(
    r"\A[^.?!]*(?:\b(?:until|till|through)|\bclos(?:es|ed|ing) at) \Z"
    r"|\A(?: (?:on )?[a-z]+(?: night| morning)?)? ?(?:to|-|—) ?\Z|\A[到至][^，。]{0,5}\Z",
    _FLAGS,
)
_SINCE = re.compile(r"\bsince \Z", _FLAGS)
_CLAUSE = r"\b[^.?!]*\Z"
_STARTS = re.compile(
    r"\b(?:between|start\w*|beg[aiu]n\w*|open\w*|leaves?|left|depart\w*|sets? (?:off|out)"
    rf"|(?:takes?|took) off|bed|a?sleep|(?:clock|check)\w* in){_CLAUSE}",
    _FLAGS,
)
_ENDS = re.compile(
    r"\b(?:end\w*|finish\w*|clos\w+|stop\w*|over|arriv\w+|reach\w*|land\w*|return\w*|back|home"
    rf"|a?w[ao]kes?|g[eo]ts? (?:up|to|in)|(?:clock|check)\w* out){_CLAUSE}|\A and \Z",
    _FLAGS,
)
_HAD_STARTED = re.compile(
    r"\b(?:having|had|after|it|he|she|they|we|I|which) "
    r"(?:beg[au]n|beginning|start(?:ed|ing)|opened|left|leaving|departed|set (?:off|out))\b"
    r"(?![^.?!]*\b(?:again|next|another|second)\b)[^.?!]*\Z",
    _FLAGS,
)
_STARTS_TOO = re.compile(r"\A,? (?:and|but) (?:starts|begins|opens) at \Z", _FLAGS)
_IS_NOW = re.compile(r"\b(?:it is|it['’]s|time is) (?:now )?\Z", _FLAGS)
_HAPPENED = re.compile(rf"\b(?:woke|got|began|started|left|came|arrived|went){_CLAUSE}", _FLAGS)
_SLEEPS = re.compile(rf"\b(?:bed|a?sleep|nap){_CLAUSE}", _FLAGS)
_WAKES = re.compile(rf"\b(?:a?w[ao]kes?|g[eo]ts? up){_CLAUSE}", _FLAGS)
_RESCHEDULED = re.compile(
    rf"\b(?:moved|changed|rescheduled|shifted|brought forward){_CLAUSE}", _FLAGS
)
_IS_OVERNIGHT = re.compile(r"\b(?:(?:next|following) (?:day|morning)|overnight|closed for)", _FLAGS)

# A time may lie this many minutes before the one told earlier. One further back is a later time.
_END_BEFORE_START, _UNRELATED_BEFORE = 2 * 60, 4 * 60


class _Time(NamedTuple):
    """A clock time of a text."""

    value: Fraction
    period: int
    """See `period_of`."""
    lead: str
    """The words between the time before it and this one."""


def on_one_line(text: str, clocks: Sequence[Numeral]) -> list[Numeral]:
    """Move times on by half a day, or by a day, so that a difference of two is a duration.

    A text is taken to tell its times in order, but for short steps back. So "from 9:00 to 5:00"
    gives 540 and 1020, and "starts at 9:15, and she came at 8:56" stays 555 and 536.

    Args:
        text: The text that has the times.
        clocks: The times in the order of the text, each in minutes since midnight as it is written.
    """
    is_on_24_hours = any(_ON_24_HOURS.match(text[clock.start : clock.end]) for clock in clocks)
    is_overnight = bool(_IS_OVERNIGHT.search(text))
    line: list[_Time] = []
    for start, clock in zip([0, *(clock.end for clock in clocks)], clocks, strict=False):
        period = DAY if is_on_24_hours else period_of(text, clock)
        time = _Time(clock.value, period, text[start : clock.start])
        if len(line) == 1:
            line = _first_two(line[0], time, is_overnight)
        else:
            line.append(_placed_after(line, time, is_overnight) if line else time)
    return [clock._replace(value=time.value) for clock, time in zip(clocks, line, strict=True)]


def _first_two(first: _Time, second: _Time, is_overnight: bool) -> list[_Time]:
    """Place a text's first two times. Only here may the first prove to be the later one."""
    if _SINCE.search(second.lead):
        return [_moved_past(second.value, first), second]
    if _tells_the_end_first(first, second, is_overnight):
        return [_moved_past(second.value - _END_BEFORE_START, first), second]
    second = _placed_after([first], second, is_overnight)
    next_turn = first.value + first.period
    back = _END_BEFORE_START if _are_start_and_end(first, second) else _UNRELATED_BEFORE
    if 0 < next_turn - second.value < back and not _is_range(first, second):
        first = first._replace(value=next_turn)  # "starts at 1:05, and she came at 12:50"
    return [first, second]


def _placed_after(line: Sequence[_Time], time: _Time, is_overnight: bool) -> _Time:
    """Place a time, given the `line` of those that were told before it."""
    last, values = line[-1], [earlier.value for earlier in line]
    if _is_range(last, time):
        return _moved_past(last.value, time)
    is_same_half = time.period == DAY and last.value % DAY // HALF_DAY == time.value // HALF_DAY
    if _are_start_and_end(last, time) and (is_overnight or not is_same_half):
        return _moved_past(last.value - _END_BEFORE_START, time)
    among_earlier = _moved_past(min(values) - 1, time)
    if among_earlier.value <= max(values):
        return among_earlier
    # "At 5 pm ... at 8 am" is one day.
    return _moved_past(last.value - (HALF_DAY if time.period == DAY else _UNRELATED_BEFORE), time)


def _is_range(first: _Time, second: _Time) -> bool:
    """Tell "from 9:00 to 5:00" from other pairs, such as "was moved from 3:00 to 1:30"."""
    return bool(_RANGE.search(second.lead)) and not _RESCHEDULED.search(first.lead)


def _are_start_and_end(first: _Time, second: _Time) -> bool:
    """Tell whether something starts at the first time and ends at the second."""
    starts = _SLEEPS if _WAKES.search(second.lead) else _STARTS
    return bool(starts.search(first.lead) and _ENDS.search(second.lead))


def _tells_the_end_first(first: _Time, second: _Time, is_overnight: bool) -> bool:
    """Recognise "ended at 1:15, having begun at 11:30" and "It is 11:30. He woke at 7:00"."""
    if _IS_NOW.search(first.lead):
        return bool(_HAPPENED.search(second.lead))
    starts_too = _STARTS_TOO.search(second.lead) and not is_overnight
    return bool(_ENDS.search(first.lead) and (_HAD_STARTED.search(second.lead) or starts_too))


def _moved_past(limit: Fraction, time: _Time) -> _Time:
    """Add its period to a time as often as it takes to pass `limit`."""
    turns = max(0, (limit - time.value) // time.period + 1)
    return time._replace(value=time.value + turns * time.period)


def period_of(text: str, clock: Numeral) -> int:
    """Return the minutes after which a time of `text` recurs: a day for "9 pm", half for "9:00"."""
    written = text[clock.start : clock.end]
    names_part_of_day = (
        _AM_OR_PM.search(written)
        or _PART_OF_DAY_AFTER.match(text, clock.end)
        or _PART_OF_DAY_BEFORE.search(text[: clock.start])
    )
    return DAY if names_part_of_day or _ON_24_HOURS.match(written) else HALF_DAY


def write_time(minutes: Fraction, examples: Sequence[str]) -> str:
    """Write a time of day as a text writes its own: 795 is `1:15`, `1:15 pm` or `13:15`.

    Args:
        minutes: Since midnight. A time on another day is written as that day's clock shows it.
        examples: The times that it was worked out from, as the text writes them.
    """
    hour, seconds = divmod(round(minutes * 60) % (DAY * 60), 3600)
    rest = f":{seconds // 60:02}" + (f":{seconds % 60:02}" if seconds % 60 else "")
    if any(_ON_24_HOURS.match(time) and not _AM_OR_PM.search(time) for time in examples):
        return f"{hour:02}{rest}"
    suffix = (" am" if hour < 12 else " pm") if any(map(_AM_OR_PM.search, examples)) else ""
    return f"{(hour - 1) % 12 + 1}{rest}{suffix}"

"""Putting a text's clock times on one line, on which later is larger, and writing such a time."""

import re
from collections.abc import Sequence
from fractions import Fraction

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
_BACK_FROM_START, _BACK = 2 * 60, 4 * 60
"""The minutes from which a step back in time is taken for a step forward, past twelve o'clock."""


def on_one_line(text: str, clocks: Sequence[Numeral]) -> list[Numeral]:
    """Move times on by half a day, or by a day, so that a difference of two is a duration.

    A text is taken to tell its times in order, but for short steps back. So "from 9:00 to 5:00"
    gives 540 and 1020, and "starts at 9:15, and she came at 8:56" stays 555 and 536.

    Args:
        text: The text that has the times.
        clocks: The times in the order of the text, each in minutes since midnight as it is written.
    """
    starts = [0, *(clock.end for clock in clocks)]
    leads = [text[start : clock.start] for start, clock in zip(starts, clocks, strict=False)]
    periods = [period_of(text, clock) for clock in clocks]
    values = [clock.value for clock in clocks]
    if any(_ON_24_HOURS.match(text[clock.start : clock.end]) for clock in clocks):
        periods = [DAY] * len(clocks)
    for index in range(1, len(clocks)):
        before, lead, period = leads[index - 1], leads[index], periods[index]
        earlier, earlier_period = values[:index], max(periods[:index])
        if _SINCE.search(lead) and index == 1:
            values[0] = _first_after(values[1], values[0], earlier_period)
            continue
        if _RANGE.search(lead):
            values[index] = _first_after(earlier[-1], values[index], period)
            continue
        if _ENDS.search(before) and _HAD_STARTED.search(lead) and index == 1:
            values[0] = _first_after(values[1] - _BACK_FROM_START, values[0], earlier_period)
            continue
        is_end = _STARTS.search(before) and _ENDS.search(lead)
        back = _BACK_FROM_START if is_end else _BACK
        among_earlier = _first_after(min(earlier) - 1, values[index], period)
        if not is_end and among_earlier <= max(earlier):
            values[index] = among_earlier
            continue
        # "At 5 pm ... at 8 am" is one day, unless it tells of a start and an end.
        reach = HALF_DAY if period == DAY and not is_end else back
        values[index] = _first_after(earlier[-1] - reach, values[index], period)
        if 0 < min(earlier) + earlier_period - values[index] < back and index == 1:
            values[0] += earlier_period  # "starts at 1:05, and she came at 12:50"
    return [clock._replace(value=value) for clock, value in zip(clocks, values, strict=True)]


def _first_after(limit: Fraction, value: Fraction, period: int) -> Fraction:
    """Add `period` to a time as often as it takes to pass `limit`."""
    return value + period * max(0, (limit - value) // period + 1)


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
        examples: The times of the text, as they are written.
    """
    hour, seconds = divmod(round(minutes * 60) % (DAY * 60), 3600)
    rest = f":{seconds // 60:02}" + (f":{seconds % 60:02}" if seconds % 60 else "")
    if any(_ON_24_HOURS.match(time) and not _AM_OR_PM.search(time) for time in examples):
        return f"{hour:02}{rest}"
    suffix = (" am" if hour < 12 else " pm") if any(map(_AM_OR_PM.search, examples)) else ""
    return f"{(hour - 1) % 12 + 1}{rest}{suffix}"

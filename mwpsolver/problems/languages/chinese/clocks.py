"""Chinese clock times, in minutes since midnight."""

import re

from mwpsolver.problems.languages.chinese.numerals import read_han
from mwpsolver.problems.numeral import Numeral, clock_time, preceded_by

_HOUR = r"2[0-4]|[01]?\d|二?十[一二三四五六七八九]?|[一二两三四五六七八九]"
_MINUTE = r"[0-5]?\d|[二三四五]?十[一二三四五六七八九]?|零?[一二三四五六七八九]"
_TIME = re.compile(
    rf"(?<![\d.:/第一二三四五六七八九十百零])(?P<hour>{_HOUR})"
    r"(?::(?P<digits>[0-5]\d)(?![\d:%]|\.\d)"
    rf"|(?P<unit>[时点])(?:(?P<minute>{_MINUTE})分(?![之钟米])|(?P<half>半)|(?P<quarters>[一三])刻"
    r"|[钟整]|(?![\d一二三四五六七八九零间速])))",
    re.ASCII,
)
_PART_OF_DAY = re.compile(
    r"(?:上午|早[上晨]?|[凌清]晨|(?P<noon>中午)|(?P<late>下午|傍?晚上?|夜[里间]))的?\Z"
)
_FROM_OR_TO = re.compile(r"[从到至于在]\Z")
_RATIO = re.compile("比(?!赛)|=|按")


def find_clocks(text: str) -> list[Numeral]:
    """Where every time is a full hour, as in 8时到11时, hours are plain numbers to compute with."""
    matches = [match for match in _TIME.finditer(text) if _is_clock(match)]
    if not any(match["digits"] or _minute(match) for match in matches):
        return []
    return [clock_time(*match.span(), 60 * _hour(match) + _minute(match)) for match in matches]


def _is_clock(match: re.Match[str]) -> bool:
    """Not the ratio in 比是3:10, nor the duration in 用了2时30分."""
    text, start = match.string, match.start()
    part_of_day = preceded_by(_PART_OF_DAY, text, start)
    if match[0] in ("一点", "两点"):  # also "two points", and 早一点 is "a little earlier"
        return bool(part_of_day and len(part_of_day[0]) > 1)
    if part_of_day or match["unit"] == "点":
        return True
    if match["digits"]:
        return match["digits"][0] == "0" or not _RATIO.search(text)
    departs = text.startswith(("出发", "从", "到", "开", "起", "至", "结束"), match.end())
    return departs or bool(preceded_by(_FROM_OR_TO, text, start))


def _hour(match: re.Match[str]) -> int:
    hour = int(read_han(match["hour"]))
    part_of_day = preceded_by(_PART_OF_DAY, match.string, match.start())
    if part_of_day and (part_of_day["late"] or (part_of_day["noon"] and hour < 3)):
        return hour + 12 if hour < 12 else hour
    return hour


def _minute(match: re.Match[str]) -> int:
    if match["quarters"]:
        return 15 * int(read_han(match["quarters"]))
    return 30 if match["half"] else int(read_han(match["digits"] or match["minute"] or "0"))

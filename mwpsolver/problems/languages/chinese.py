"""Reading Chinese: its words, its numerals and its clock times.

The patterns here decide which characters are a number, and the cn2an library gives its value.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from mwpsolver.problems.digits import Form, Numeral, blank, clock_time, preceded_by

HAN = re.compile("[\u4e00-\u9fff]")


def is_chinese(text: str) -> bool:
    """Tell whether a text has more Han characters than words in Latin letters."""
    return not text.isascii() and len(HAN.findall(text)) > len(re.findall("[A-Za-z]{2,}", text))


def segment(run: str) -> list[str]:
    """Split a run of Chinese characters into words, with jieba."""
    import rjieba  # loads its dictionary, which English text never needs

    return rjieba.cut(run, False)


_DIGITS = "零一二三四五六七八九两壹贰叁肆伍陆柒捌玖"
_SCALES = {"百": 10**2, "千": 10**3, "万": 10**4, "亿": 10**8}
_NUMERALS = f"{_DIGITS}十百千万亿拾佰仟"
_THOUSAND_UNITS = "千[米克瓦卡焦帕]"
# The 千 of 三千米 belongs to the unit, but that of 一万五千米 to the number.
_CHARACTER = rf"(?:(?!{_THOUSAND_UNITS})[{_NUMERALS}]|(?<=万[{_DIGITS}\d])千)"
_HAN_NUMBER = rf"[{_DIGITS}十拾]{_CHARACTER}{{0,30}}(?:点[{_DIGITS}]{{1,9}}[万亿]?)?"  # 三点五万
_FIGURE = rf"(?:\d{{1,9}}(?:\.\d{{1,9}})?|{_HAN_NUMBER})"
_MEASURE_WORD = re.compile(
    "千米|千克|公里|公斤|公顷|厘米|分米|毫米|毫升|小时|分钟|平方|立方|摄氏度|年(?!级|.班)|"
    "[个只支本张人名位米元圆块克斤吨天岁辆棵朵条件箱袋盒瓶次倍页颗台双把头秒升份周片根枝层排筐包]"
)
_NUMBER = re.compile(
    rf"(?:(?P<whole>{_FIGURE})又)?(?P<bottom>[百千万]|{_FIGURE})分之(?P<top>{_FIGURE})"
    rf"|(?P<mixed_whole>{_FIGURE})又(?P<open>\()?(?P<over>\d{{1,9}}/[1-9]\d{{0,8}})(?(open)\))"
    rf"|(?P<discount>[{_DIGITS}](?:点?[{_DIGITS}])?)折(?![叠断])"
    rf"|(?P<tenths>[{_DIGITS}])成(?![本人熟为绩立不])(?P<more>[{_DIGITS}半])?"
    rf"|(?P<and_half>{_FIGURE})(?:个半(?![圆径球场])|(?:小时|年|天|岁|斤|倍)半)"
    r"|(?P<half>一半|(?<![上下前后大多小])半(?=个?小时|个月|分钟|[年天斤]))"
    r"|(?P<compound>\d{1,4}(?:[亿万千百]零?\d{1,4}){1,5}(?![\d./%]|分之)"
    rf"(?:(?!{_THOUSAND_UNITS})[千百]|(?<=万\d)千)?万?)"
    rf"|(?P<count>{_HAN_NUMBER})",
    re.ASCII,
)
"""Matches, by alternative: 三分之一, 3又1/2, 八五折, 二成五, 两个半, 一半, 3万5千, 一百二十."""
# The characters around ordinals (第三), pronouns (每一), weekdays, vague counts (几十) and names.
_BEFORE_NON_COUNT = re.compile(r"[第这那前后每同另其乙丙丁期几数《A-Za-z\d〇百千万]\Z")
_AFTER_NON_COUNT = re.compile("[几多来余月日号届期中年”]|黄金|世纪")
_VAGUE = re.compile(f"[{_DIGITS[1:]}]{{2}}")  # 两三, "two or three"
_DIVIDED_INTO = re.compile(r"[分剪切锯截][成为]了?\Z")  # 分成, "divided into"
# Once a text has this many numbers in digits, a lone 一 is an article and a lone 两 means "both".
_IGNORED_FROM_DIGIT_RUNS = {"一": 1, "二": 1, "两": 2}
_COUNTING_TWO = re.compile("(?<=[了存期过用是的])两(?:年|个月|个?小时|分钟|倍)|(?<=均分[成为])两")
"""Matches a 两 that means "two" in any text, as in 存了两年."""

_TENTHS = re.compile(r" ?(?:折(?![叠断]|成(?![交本]))|成(?![本人熟为绩立]))")
"""Matches the 折 of 8折 or the 成 of 3成, but not in words such as 折叠 and 成本."""
_SCALE = re.compile(rf"(?!{_THOUSAND_UNITS}|[百千万]分)(?:[百千]?万亿?|[百千]?亿|[百千])")
"""Matches the 万 of 3万, but not the 千 of 3千米."""
_QUESTION = re.compile("多少|几|[=？?]")
_NEGATIVE = re.compile(r"(?:零下|(?<![胜平\d场局盘担欺背肩])负)\Z")
"""Matches 零下 or 负 as a minus sign, but not the 负 ("lost") of 胜3场负2场."""
_DEGREES = re.compile("℃|°|度|摄氏")
_LOOKALIKE = re.compile(r"(?<=米)(?:\^|\*\*)[23](?!\d)|A\d(?=纸)")  # 米^2, A4纸
CHANGES_VALUE = re.compile(rf"\A\s*(?:(?!{_THOUSAND_UNITS})[百千万亿]|[多余几半打]|月\Z)|根号|或")
"""Matches a suffix of an answer that cannot be dropped like a unit, as in 20多个 or 3或4."""


def read_han(written: str) -> Fraction:
    """Read one number in Han numerals, in digits, or in both, as in 3万5千.

    Raises:
        ValueError: If the characters spell no number.
    """
    if written.isascii():
        return Fraction(written)
    import cn2an  # slow to import, and English text never needs it

    if "点" in written and written[-1] in _SCALES:
        return read_han(written[:-1]) * _SCALES[written[-1]]
    high, _, low = written.partition("亿")
    if len(low) > 1 and "点" not in written:  # cn2an fails on some, such as 一亿四千零一十一
        return read_han(high) * _SCALES["亿"] + read_han(low.removeprefix("零"))
    try:
        return Fraction(str(cn2an.cn2an(written, "smart" if written[0].isdigit() else "normal")))
    except KeyError:
        raise ValueError(f"{written!r} is not a number") from None


def read_alone(text: str) -> Fraction | None:
    """Read a text that is a single numeral such as 七, and return None for any other text.

    In a sentence, such a character usually needs a measure word to count as a number.
    """
    return read_han(text) if len(text) == 1 and text in f"{_DIGITS}十" else None


def without_lookalikes(text: str) -> str:
    """Blank out the digits that are not quantities, as in 米^2 and A4纸."""
    return _LOOKALIKE.sub(blank, text)


def find_han_numerals(text: str) -> Iterator[Numeral]:
    """Yield the numbers that are written with Han characters, in order."""
    for match in _NUMBER.finditer(text):
        if match["count"] and not _is_count(match):
            continue
        try:
            numeral = Numeral(match.start(), match.end(), *_value_form_and_scale(match))
        except (ValueError, ZeroDivisionError):
            continue  # numeral characters that spell no number, as in 十十
        yield _with_minus_sign(text, numeral)


def with_affixes(text: str, numeral: Numeral) -> Numeral:
    """Extend a numeral in digits over the Chinese characters around it that change its value.

    These are a following 折 or 成 (tenths: 8折 is 80%), a following scale such as 万 (10,000), and
    a preceding 零下 ("below zero") or 负 ("negative").
    """
    tenths = _TENTHS.match(text, numeral.end)
    if tenths and numeral.value < (100 if "折" in tenths[0] else 10):
        # 8折 is 80%, and 85折 is 85%.
        factor = Fraction(1, 10 if numeral.value < 10 else 100)
        return numeral.scaled(factor, tenths.end(), "percent")
    if (scale := _SCALE.match(text, numeral.end)) and not _scale_is_part_of_unit(text, scale.end()):
        for character in scale[0]:
            numeral = numeral.scaled(_SCALES[character], scale.end())
    return _with_minus_sign(text, numeral)


def _scale_is_part_of_unit(text: str, scale_end: int) -> bool:
    """Tell whether the 万 of 3万元 belongs to the unit, which makes the number 3 and not 30,000.

    It does if the text asks for 万元, or has a question and never gives or asks for plain 元.
    """
    scale, measure = text[scale_end - 1], text[scale_end : scale_end + 1]
    if re.search(rf"(?:多少|几|[)）_]) ?(?!{_THOUSAND_UNITS})[{scale}万亿]", text):  # 多少万元
        return True
    in_plain_units = measure.isalpha() and re.search(rf"(?:\d|多少|几){measure}", text)
    return bool(_QUESTION.search(text)) and not in_plain_units


def _with_minus_sign(text: str, numeral: Numeral) -> Numeral:
    start = numeral.start
    sign = preceded_by(_NEGATIVE, text, start)
    if sign and not text.startswith(("场", "局", "盘"), numeral.end):
        return numeral._replace(start=sign.start(), value=-numeral.value)
    after_word = re.search(r"[\u4e00-\u9fff](?<!度)-\Z", text[max(0, start - 2) : start])
    if after_word and _DEGREES.match(text, numeral.end):  # 气温-4℃
        return numeral._replace(start=start - 1, value=-numeral.value)
    return numeral


def _is_count(match: re.Match[str]) -> bool:
    """Tell a quantity (三支, "three") from part of a word (三角形, "triangle")."""
    text, count, (start, end) = match.string, match["count"], match.span()
    if preceded_by(_BEFORE_NON_COUNT, text, start) or _VAGUE.search(count.partition("点")[0]):
        return False
    if count.endswith("零") or count in ("陆", "伍", "拾"):  # 零件, and words such as 队伍
        return False
    if count == "两" and _COUNTING_TWO.match(text, start):
        return True
    if preceded_by(_DIVIDED_INTO, text, start) and count not in _IGNORED_FROM_DIGIT_RUNS:
        return True
    if preceded_by(_NEGATIVE, text, start) and _DEGREES.match(text, end):
        return True
    if not _MEASURE_WORD.match(text, end):  # 三角形 has no 3, but 一百二十 is always a number
        return len(count) > 1 and count[0] != "零" and not _AFTER_NON_COUNT.match(text, end)
    too_many_runs = _IGNORED_FROM_DIGIT_RUNS.get(count)
    return too_many_runs is None or len(re.findall(r"[\d./\0]+", text)) < too_many_runs


def _value_form_and_scale(match: re.Match[str]) -> tuple[Fraction, Form, Fraction]:
    """Read a match of `_NUMBER` as the `value`, `form` and `scale` of a `Numeral`."""
    one, hundredth = Fraction(1), Fraction(1, 100)
    if match["half"]:
        return Fraction(1, 2), "fraction", one
    if match["and_half"]:
        return read_han(match["and_half"]) + Fraction(1, 2), "fraction", one
    if match["over"]:
        return read_han(match["mixed_whole"]) + Fraction(match["over"]), "fraction", one
    if match["compound"]:
        return read_han(match["compound"]), "digits", one
    if count := match["count"]:
        in_units = count[-1] in "万亿" and _scale_is_part_of_unit(match.string, match.end())
        return read_han(count) / (_SCALES[count[-1]] if in_units else 1), "word", one
    if match["bottom"] in _SCALES and not match["whole"]:
        scale = Fraction(1, _SCALES[match["bottom"]])
        return read_han(match["top"]) * scale, "percent", scale
    if bottom := match["bottom"]:
        part = read_han(match["top"]) / (_SCALES.get(bottom) or read_han(bottom))
        return read_han(match["whole"] or "0") + part, "fraction", one
    # What is left is a discount or tenths: 八五折 is 0.85, and 二成五 is 0.25.
    places = match["discount"] or match["tenths"] + (match["more"] or "").replace("半", "五")
    decimals = "".join(str(read_han(digit)) for digit in places.replace("点", ""))
    return Fraction(f"0.{decimals}"), "percent", hundredth


_HOUR = r"2[0-4]|[01]?\d|二?十[一二三四五六七八九]?|[一二两三四五六七八九]"
_MINUTE = r"[0-5]?\d|[二三四五]?十[一二三四五六七八九]?|零?[一二三四五六七八九]"
_TIME = re.compile(
    rf"(?<![\d.:/第一二三四五六七八九十百零])(?P<hour>{_HOUR})"
    r"(?::(?P<digits>[0-5]\d)(?![\d:%]|\.\d)"
    rf"|(?P<unit>[时点])(?:(?P<minute>{_MINUTE})分(?![之钟米])|(?P<half>半)|(?P<quarters>[一三])刻"
    r"|[钟整]|(?![\d一二三四五六七八九零间速])))",
    re.ASCII,
)
"""Matches 8:30, 8时30分, 2点半, 三点一刻 or 8点."""
_PART_OF_DAY = re.compile(
    r"(?:上午|早[上晨]?|[凌清]晨|(?P<noon>中午)|(?P<late>下午|傍?晚上?|夜[里间]))的?\Z"
)
"""Matches a word for morning, noon, afternoon or evening before a time."""
_FROM_OR_TO = re.compile(r"[从到至于在]\Z")
_RATIO = re.compile("比(?!赛)|=|按")


def find_clocks(text: str) -> list[Numeral]:
    """Find the clock times of a Chinese text, in minutes since midnight.

    If every time is a full hour without a colon, as in 8时到11时, none is returned: such problems
    compute with the hours as plain numbers.
    """
    matches = [match for match in _TIME.finditer(text) if _is_clock(match)]
    if not any(match["digits"] or _minute_of_hour(match) for match in matches):
        return []
    return [
        clock_time(*match.span(), 60 * _hour_of_day(match) + _minute_of_hour(match))
        for match in matches
    ]


def _is_clock(match: re.Match[str]) -> bool:
    """Tell a clock time from the ratio in 比是3:10 and the duration in 用了2时30分."""
    text, start = match.string, match.start()
    part_of_day = preceded_by(_PART_OF_DAY, text, start)
    if match[0] in ("一点", "两点"):  # also "two points", and 早一点 is "a little earlier"
        return bool(part_of_day and len(part_of_day[0]) > 1)
    if part_of_day or match["unit"] == "点":
        return True
    if match["digits"]:
        return match["digits"][0] == "0" or not _RATIO.search(text)
    starts_or_ends = text.startswith(("出发", "从", "到", "开", "起", "至", "结束"), match.end())
    return starts_or_ends or bool(preceded_by(_FROM_OR_TO, text, start))


def _hour_of_day(match: re.Match[str]) -> int:
    hour = int(read_han(match["hour"]))
    part_of_day = preceded_by(_PART_OF_DAY, match.string, match.start())
    if part_of_day and (part_of_day["late"] or (part_of_day["noon"] and hour < 3)):
        return hour + 12 if hour < 12 else hour
    return hour


def _minute_of_hour(match: re.Match[str]) -> int:
    if match["quarters"]:
        return 15 * int(read_han(match["quarters"]))
    return 30 if match["half"] else int(read_han(match["digits"] or match["minute"] or "0"))

"""Chinese numerals. cn2an gives their values; here is only which characters are a number."""

import re
from collections.abc import Iterator
from fractions import Fraction

from mwpsolver.problems.numeral import Form, Numeral, blank, preceded_by

_DIGITS = "零一二三四五六七八九两壹贰叁肆伍陆柒捌玖"
_SCALES = {"百": 10**2, "千": 10**3, "万": 10**4, "亿": 10**8}
_NUMERALS = f"{_DIGITS}十百千万亿拾佰仟"
_THOUSAND_UNITS = "千[米克瓦卡焦帕]"
# The 千 of 三千米 belongs to the unit, but that of 一万五千米 to the number.
_CHARACTER = rf"(?:(?!{_THOUSAND_UNITS})[{_NUMERALS}]|(?<=万[{_DIGITS}\d])千)"
_HAN = rf"[{_DIGITS}十拾]{_CHARACTER}{{0,30}}(?:点[{_DIGITS}]{{1,9}}[万亿]?)?"
_FIGURE = rf"(?:\d{{1,9}}(?:\.\d{{1,9}})?|{_HAN})"
_MEASURE = re.compile(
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
    rf"|(?P<count>{_HAN})",
    re.ASCII,
)
# Ranks, pronouns, weekdays, vague counts (几十) and names.
_BEFORE_NON_COUNT = re.compile(r"[第这那前后每同另其乙丙丁期几数《A-Za-z\d〇百千万]\Z")
_AFTER_NON_COUNT = re.compile("[几多来余月日号届期中年”]|黄金|世纪")
_VAGUE = re.compile(f"[{_DIGITS[1:]}]{{2}}")
_DIVIDED_INTO = re.compile(r"[分剪切锯截][成为]了?\Z")
# In a text that gives its data in digits, a lone 一 is an article and a lone 两 means "both".
_DIGIT_RUNS_THAT_SILENCE = {"一": 1, "二": 1, "两": 2}
_COUNTING_TWO = re.compile("(?<=[了存期过用是的])两(?:年|个月|个?小时|分钟|倍)|(?<=均分[成为])两")

_TENTHS = re.compile(r" ?(?:折(?![叠断]|成(?![交本]))|成(?![本人熟为绩立]))")
_SCALE = re.compile(rf"(?!{_THOUSAND_UNITS}|[百千万]分)(?:[百千]?万亿?|[百千]?亿|[百千])")
_QUESTION = re.compile("多少|几|[=？?]")
_NEGATIVE = re.compile(r"(?:零下|(?<![胜平\d场局盘担欺背肩])负)\Z")
_DEGREES = re.compile("℃|°|度|摄氏")
_LOOKALIKE = re.compile(r"(?<=米)(?:\^|\*\*)[23](?!\d)|A\d(?=纸)")
CHANGES_VALUE = re.compile(rf"\A\s*(?:(?!{_THOUSAND_UNITS})[百千万亿]|[多余几半打]|月\Z)|根号|或")
"""What may follow the digits of an answer, and is no unit."""


def read_han(written: str) -> Fraction:
    """Han numerals, digits, or both as in 3万5千. Raises `ValueError` if they spell no number."""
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
    """A single numeral character, which in a sentence would need a measure word."""
    return read_han(text) if len(text) == 1 and text in f"{_DIGITS}十" else None


def without_lookalikes(text: str) -> str:
    return _LOOKALIKE.sub(blank, text)


def find_numerals(text: str) -> Iterator[Numeral]:
    for match in _NUMBER.finditer(text):
        if match["count"] and not _is_count(match):
            continue
        try:
            numeral = Numeral(match.start(), match.end(), *_read(match))
        except (ValueError, ZeroDivisionError):
            continue  # numeral characters that spell no number, as in 十十
        yield _signed(text, numeral)


def with_affixes(text: str, numeral: Numeral) -> Numeral:
    """A number in digits, with a 折, 成 or 万 after it and a 零下 before it."""
    tenths = _TENTHS.match(text, numeral.end)
    if tenths and numeral.value < (100 if "折" in tenths[0] else 10):
        # 8折 is 80%, and 85折 is 85%.
        factor = Fraction(1, 10 if numeral.value < 10 else 100)
        return numeral.scaled(factor, tenths.end(), "percent")
    if (scale := _SCALE.match(text, numeral.end)) and not _is_unit(text, scale.end()):
        for character in scale[0]:
            numeral = numeral.scaled(_SCALES[character], scale.end())
    return _signed(text, numeral)


def _is_unit(text: str, scale_end: int) -> bool:
    """A problem is worked in units of 万元 unless it gives or asks for plain 元 too."""
    scale, measure = text[scale_end - 1], text[scale_end : scale_end + 1]
    if re.search(rf"(?:多少|几|[)）_]) ?(?!{_THOUSAND_UNITS})[{scale}万亿]", text):
        return True
    in_plain_units = measure.isalpha() and re.search(rf"(?:\d|多少|几){measure}", text)
    return bool(_QUESTION.search(text)) and not in_plain_units


def _signed(text: str, numeral: Numeral) -> Numeral:
    start = numeral.start
    sign = preceded_by(_NEGATIVE, text, start)
    if sign and not text.startswith(("场", "局", "盘"), numeral.end):
        return numeral._replace(start=sign.start(), value=-numeral.value)
    after_word = re.search(r"[\u4e00-\u9fff](?<!度)-\Z", text[max(0, start - 2) : start])
    if after_word and _DEGREES.match(text, numeral.end):  # 气温-4℃
        return numeral._replace(start=start - 1, value=-numeral.value)
    return numeral


def _is_count(match: re.Match[str]) -> bool:
    text, count, (start, end) = match.string, match["count"], match.span()
    if preceded_by(_BEFORE_NON_COUNT, text, start) or _VAGUE.search(count.partition("点")[0]):
        return False
    if count.endswith("零") or count in ("陆", "伍", "拾"):  # 零件, and words such as 队伍
        return False
    if count == "两" and _COUNTING_TWO.match(text, start):
        return True
    if preceded_by(_DIVIDED_INTO, text, start) and count not in _DIGIT_RUNS_THAT_SILENCE:
        return True
    if preceded_by(_NEGATIVE, text, start) and _DEGREES.match(text, end):
        return True
    if not _MEASURE.match(text, end):  # 三角形 has no 3, but 一百二十 is always a number
        return len(count) > 1 and count[0] != "零" and not _AFTER_NON_COUNT.match(text, end)
    most_runs = _DIGIT_RUNS_THAT_SILENCE.get(count)
    return most_runs is None or len(re.findall(r"[\d./\0]+", text)) < most_runs


def _read(match: re.Match[str]) -> tuple[Fraction, Form, Fraction]:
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
        in_units = count[-1] in "万亿" and _is_unit(match.string, match.end())
        return read_han(count) / (_SCALES[count[-1]] if in_units else 1), "word", one
    if match["bottom"] in _SCALES and not match["whole"]:
        scale = Fraction(1, _SCALES[match["bottom"]])
        return read_han(match["top"]) * scale, "percent", scale
    if bottom := match["bottom"]:
        part = read_han(match["top"]) / (_SCALES.get(bottom) or read_han(bottom))
        return read_han(match["whole"] or "0") + part, "fraction", one
    places = match["discount"] or match["tenths"] + (match["more"] or "").replace("半", "五")
    decimals = "".join(str(read_han(digit)) for digit in places.replace("点", ""))
    return Fraction(f"0.{decimals}"), "percent", hundredth

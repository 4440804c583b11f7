"""Chinese numerals."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from mwpsolver.problems.numeral import Form, Numeral

_HAN_DIGITS = "零一二三四五六七八九"
_HAN = rf"[{_HAN_DIGITS}两十][{_HAN_DIGITS}两十百千万亿]{{0,20}}?(?:点[{_HAN_DIGITS}]{{1,9}})?"
_MEASURES = (
    "千米|千克|公里|公斤|厘米|分米|毫米|小时|分钟|平方|立方|"
    "[个只支本张人名位米元块克斤吨天岁辆棵朵条件箱袋盒瓶次倍页颗台双把头秒升份周片根枝层排筐包]"
)
_CHINESE = re.compile(
    rf"(?P<bottom>百|{_HAN})分之(?P<top>{_HAN}(?![{_HAN_DIGITS}十点]))"
    rf"|(?P<tenths>[{_HAN_DIGITS}]{{1,2}})折|(?P<tenth>[{_HAN_DIGITS}两])成(?P<more>[{_HAN_DIGITS}])?"
    r"|(?P<half>一半)"
    rf"|(?<![第这那前后每同另其乙丙丁期A-Za-z\d{_HAN_DIGITS}十百])(?P<count>{_HAN})(?={_MEASURES})"
)
# In a text that gives its data in digits, a lone 一 is an article and a lone 两 means "both".
# A lone 零 before a measure word is the start of a noun (零件).
_DIGIT_RUNS_THAT_SILENCE = {"零": 0, "一": 1, "二": 1, "两": 2}


def find_numerals(text: str) -> Iterator[Numeral]:
    if text.isascii():
        return
    digit_runs = len(re.findall(r"[\d./]+", text))
    for match in _CHINESE.finditer(text):
        if digit_runs >= _DIGIT_RUNS_THAT_SILENCE.get(match["count"], math.inf):
            continue
        try:
            yield Numeral(match.start(), match.end(), *_read_chinese(match))
        except (ValueError, ZeroDivisionError):
            continue  # numeral characters that spell no number, as in 三三两两


def _read_chinese(match: re.Match[str]) -> tuple[Fraction, Form, Fraction]:
    hundredth = Fraction(1, 100)
    if match["half"]:
        return Fraction(1, 2), "fraction", Fraction(1)
    if match["count"]:
        return _read_han(match["count"]), "word", Fraction(1)
    if match["bottom"] == "百":
        return _read_han(match["top"]) / 100, "percent", hundredth
    if match["bottom"]:
        return _read_han(match["top"]) / _read_han(match["bottom"]), "fraction", Fraction(1)
    places = match["tenths"] or match["tenth"].replace("两", "二") + (match["more"] or "")
    decimals = "".join(str(_HAN_DIGITS.index(digit)) for digit in places)
    return Fraction(f"0.{decimals}"), "percent", hundredth


def _read_han(characters: str) -> Fraction:
    import cn2an

    return Fraction(str(cn2an.cn2an(characters, "normal")))

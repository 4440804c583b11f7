"""Finding the numbers in a text: digits, English words and Chinese numerals."""

import math
import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from mwpsolver import limits
from mwpsolver.errors import ProblemError

Form = Literal["digits", "word", "fraction", "percent"]


class Numeral(NamedTuple):
    start: int
    end: int
    value: Fraction
    form: Form
    # The value is the figure as written times this: 1/100 for "25%", a million for "2 million".
    scale: Fraction = Fraction(1)


def find_numerals(text: str) -> list[Numeral]:
    """The numerals in text order. Of two readings that overlap, the earlier and longer wins."""
    text = _plain_digits(text)
    readings = [*_digits(text), *_english(text), *_chinese(text)]
    found: list[Numeral] = []
    for numeral in sorted(readings, key=lambda it: (it.start, -it.end)):
        if not found or numeral.start >= found[-1].end:
            found.append(numeral)
    return found


# Digits

_WIDE = str.maketrans("０１２３４５６７８９％／⁄−", "0123456789%//-")
_DIGITS = re.compile(
    r"""(?P<minus>(?:(?<![^\s(\[=:（是为到至])-\$?)?)
    (?: (?P<whole>\d+)?(?P<open>\()(?P<top>\d+)/(?P<bottom>0*[1-9]\d*)\)
      | (?<![/.])(?:(?P<whole2>(?<!\d)\d{1,3}|\d+(?=-))(?:[ -]|[ ]and[ ](?!\S+[ ]of[ ]the)))??
        (?P<top2>\d+)/(?P<bottom2>0*[1-9]\d*)(?![\d/]|\.\d)
      | (?:(?P<whole3>\d+)[ ]?)?(?P<vulgar>[¼-¾⅐-⅞])
      | (?P<decimal>(?:[1-9]\d{0,2}(?:[,\u202f\u00a0]\d{3})+(?!\d)|\d+)(?:\.\d+)?
                   |(?<![A-Za-z\d.\u4e00-\u9fff])\.\d+) )""",
    re.VERBOSE | re.ASCII,
)
_ORDINAL_ENDING = re.compile(r"(?:st|nd|rd|th)\b")
_SCALES = {"hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SUFFIX = re.compile(
    rf"(?P<half>\s+and\s+a\s+half\b)?(?:\s+(?P<scale>{'|'.join(_SCALES)})\b)?"
    r"(?:(?P<percent>\s?%|[\s-]*per\s?cent\b)|(?P<tenths>[折成](?![本人熟为绩])))?",
    re.IGNORECASE | re.ASCII,
)


def _plain_digits(text: str) -> str:
    """Full-width digits as ASCII, character for character, so that offsets stay true."""
    if text.isascii():
        return text
    return re.sub("(?<=[０-９])．(?=[０-９])", ".", text).translate(_WIDE)


def _digits(text: str) -> Iterator[Numeral]:
    for match in _DIGITS.finditer(text):
        if len(match[0]) > limits.NUMBER_DIGITS:
            raise ProblemError(f"a number is too long: over {limits.NUMBER_DIGITS} digits")
        start, (value, form) = match.start(), _read_digits(match)
        if form == "digits" and _ORDINAL_ENDING.match(text, match.end()):
            continue
        if match["minus"] and text[:start].rstrip()[-1:].isdigit():
            start += len(match["minus"])  # "10 -4" is a subtraction or a range
        elif match["minus"]:
            value = -value
        yield _with_suffix(text, Numeral(start, match.end(), value, form))


def _read_digits(match: re.Match[str]) -> tuple[Fraction, Form]:
    if match["decimal"]:
        return Fraction(re.sub(r"[^\d.]", "", match["decimal"])), "digits"
    whole = int(match["whole"] or match["whole2"] or match["whole3"] or 0)
    if match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
    else:
        part = Fraction(f"{match['top'] or match['top2']}/{match['bottom'] or match['bottom2']}")
    return whole + part, "fraction"


def _with_suffix(text: str, numeral: Numeral) -> Numeral:
    """Take in a following "and a half", "million" or "percent"."""
    match = _SUFFIX.match(text, numeral.end)
    if not match or not match[0]:
        return numeral
    value, form = numeral.value + Fraction(bool(match["half"]), 2), numeral.form
    scale = Fraction(_SCALES[match["scale"].lower()] if match["scale"] else 1)
    if match["percent"] or match["tenths"]:
        # 8折 is 80%, and 85折 is 85%.
        scale, form = scale / (10 if match["tenths"] and value < 10 else 100), "percent"
    return Numeral(numeral.start, match.end(), value * scale, form, scale)


# English

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|"
    "fifteen|sixteen|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_UNITS = "|".join(_SMALL.split("|")[1:10])
# "twenty one-dollar bills" are twenty, and "two hundred and three hundred" are two numbers.
_UNDER_100 = rf"(?:(?:{_TENS})(?:-(?:{_UNITS})\b| (?:{_UNITS})\b(?!-))?|{_SMALL})\b"
_HUNDREDS = rf"(?:{_UNDER_100}|a)[ -]hundred\b(?:(?: and)? {_UNDER_100}(?![ -]hundred))?"
_UNDER_1000 = rf"(?:{_HUNDREDS}|{_UNDER_100})"
_LARGE = rf"(?:{_UNDER_1000}|a) (?:thousand|million|billion)\b"
_CARDINAL = rf"{_LARGE}(?: {_LARGE}){{0,2}}(?:(?: and)? {_UNDER_1000})?|{_UNDER_1000}"
_PARTS = {"half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6}
_PARTS |= {"seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10, "twelfth": 12}
_MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3, "quadruple": 4}
_ENGLISH = re.compile(
    rf"""\b(?:(?:(?P<whole>\d{{1,9}}|{_UNDER_100}) and )?(?P<top>{_UNDER_100}|an?)"""
    rf"""(?P<joint>[ -])(?P<part>{"|".join(_PARTS)})s?\b(?![ -]grade)"""
    rf"""|(?P<multiple>{"|".join(_MULTIPLES)})[ds]?\b"""
    rf"""|(?P<half>(?<!first )(?<!second )half\b))""",
    re.IGNORECASE | re.ASCII,
)
_ENGLISH_CARDINAL = re.compile(
    rf"\b(?P<whole>{_CARDINAL})(?: point(?P<decimals>(?: (?:zero|{_UNITS})\b){{1,9}}))?",
    re.IGNORECASE | re.ASCII,
)
_BEFORE_PRONOUN = re.compile(r"\b(?:each|every|no|any|the|this|that|which|another) $", re.I)


def _english(text: str) -> Iterator[Numeral]:
    for match in _ENGLISH.finditer(text):
        if match["multiple"]:
            yield Numeral(*match.span(), Fraction(_MULTIPLES[match["multiple"].lower()]), "word")
        elif match["half"]:
            yield Numeral(*match.span(), Fraction(1, 2), "fraction")
        elif _is_fraction(match, text):
            part = _read_words(match["top"]) / _PARTS[match["part"].lower()]
            value = _read_words(match["whole"] or "0") + part
            yield _with_suffix(text, Numeral(*match.span(), value, "fraction"))
    for match in _ENGLISH_CARDINAL.finditer(text):
        before = text[max(0, match.start() - 10) : match.start()]
        if not (match[0].lower() == "one" and _BEFORE_PRONOUN.search(before)):
            decimals = "".join(str(_read_words(it)) for it in (match["decimals"] or "").split())
            value = _read_words(match["whole"]) + Fraction(f"0.{decimals or 0}")
            yield _with_suffix(text, Numeral(*match.span(), value, "word"))


def _is_fraction(match: re.Match[str], text: str) -> bool:
    """Not the coins in "three quarters", nor the rank in "a third number"."""
    part = match["part"].lower()
    ambiguous = part == "quarter" or (match["top"].lower() in ("a", "an") and part != "half")
    marked = match["joint"] == "-" or text.startswith((" of", " as "), match.end())
    return marked or not ambiguous or bool(match["whole"] and match["top"].lower() == "a")


def _read_words(words: str) -> Fraction:
    from text_to_num import text2num

    if words.isdigit():
        return Fraction(words)
    words = re.sub(r"\ban?\b", "one", words.lower().replace("-", " "))
    try:
        return Fraction(text2num(words, "en"))
    except ValueError:
        raise ProblemError(f"cannot read the number {words!r}; write it in digits") from None


# Chinese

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


def _chinese(text: str) -> Iterator[Numeral]:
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

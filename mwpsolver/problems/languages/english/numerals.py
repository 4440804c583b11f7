"""English number words."""

import re
from collections.abc import Iterator
from fractions import Fraction

from mwpsolver.errors import ProblemError
from mwpsolver.problems.numeral import Numeral

_SCALES = {"hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SUFFIX = re.compile(
    rf"(?P<half>\s+and\s+a\s+half\b)?(?:\s+(?P<scale>{'|'.join(_SCALES)})\b)?"
    r"(?:(?P<percent>\s?%|[\s-]*per\s?cent\b)|(?P<tenths>[折成](?![本人熟为绩])))?",
    re.IGNORECASE | re.ASCII,
)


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


def find_numerals(text: str) -> Iterator[Numeral]:
    for match in _ENGLISH.finditer(text):
        if match["multiple"]:
            yield Numeral(*match.span(), Fraction(_MULTIPLES[match["multiple"].lower()]), "word")
        elif match["half"]:
            yield Numeral(*match.span(), Fraction(1, 2), "fraction")
        elif _is_fraction(match, text):
            part = _read_words(match["top"]) / _PARTS[match["part"].lower()]
            value = _read_words(match["whole"] or "0") + part
            yield with_suffix(text, Numeral(*match.span(), value, "fraction"))
    for match in _ENGLISH_CARDINAL.finditer(text):
        before = text[max(0, match.start() - 10) : match.start()]
        if not (match[0].lower() == "one" and _BEFORE_PRONOUN.search(before)):
            decimals = "".join(str(_read_words(it)) for it in (match["decimals"] or "").split())
            value = _read_words(match["whole"]) + Fraction(f"0.{decimals or 0}")
            yield with_suffix(text, Numeral(*match.span(), value, "word"))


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


def with_suffix(text: str, numeral: Numeral) -> Numeral:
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

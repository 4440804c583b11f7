"""English cardinals. text2num knows their grammar; here is only where one ends."""

import re
from collections.abc import Iterator
from fractions import Fraction

from text_to_num import text2num

from mwpsolver.problems.numeral import Numeral, preceded_by

UNITS = "one|two|three|four|five|six|seven|eight|nine"
TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
TENS = "twenty|thirty|fou?rty|fifty|sixty|seventy|eighty|ninety"
HYPHEN = "(?:-| - )"  # tokenised corpora put spaces around it
UNDER_100 = rf"(?:(?:{TENS})(?:(?: |{HYPHEN})(?:{UNITS}))?|{TEENS}|{UNITS})\b"
SCALES = {"trillion": 10**12, "billion": 10**9, "crore": 10**7, "million": 10**6}
SCALES |= {"lakh": 10**5, "thousand": 10**3, "hundred": 10**2}
SCALE = "|".join(SCALES)

_UNKNOWN_TO_TEXT2NUM = ("trillion", "crore", "lakh")
_WORD = rf"(?:{SCALE}|{TENS}|{TEENS}|{UNITS})\b"
_AFTER_SCALE = "(?:(?<=hundred)|(?<=thousand)|(?<=illion)|(?<=lakh)|(?<=crore))"
_JOINT = rf"(?:\s|{HYPHEN}|{_AFTER_SCALE}(?:,? and |-and-|(?<!hundred) ?, ))"
_RUN = re.compile(
    rf"\b(?:zero\b|(?:a[ -](?={SCALE}))?{_WORD}(?:{_JOINT}{_WORD}){{0,30}})", re.I | re.A
)
_DECIMALS = re.compile(rf" point((?: (?:zero|oh|{UNITS})\b){{1,9}})", re.I | re.A)
_SCALE_NEXT = re.compile(rf"[ -](?:{SCALE})\b", re.I | re.A)
# "twenty one-dollar bills" are twenty.
_INTO_COMPOUND = re.compile(rf"\b(?:{TENS}) (?:{UNITS})-[a-z]\Z", re.I | re.A)
# After these, a scale word is a suffix, a vague count or a unit.
_BEFORE_BARE_SCALE = re.compile(
    r"(?:[\d\0¼-¾]|\b(?:several|few|many|some|couple|nearest|per|the|of|in|half))[\s-]*\Z", re.I
)
_BETWEEN = re.compile(r"\bbetween \Z", re.I)


def find_cardinals(text: str) -> Iterator[Numeral]:
    position = 0
    while run := _RUN.search(text, position):
        start = run.start()
        ends = [start + word.end() for word in re.finditer(r"\b(?!(?i:a|and)\b)\w+", run[0])]
        bare_scale = text[start : ends[0]].lower() in SCALES
        if bare_scale and preceded_by(_BEFORE_BARE_SCALE, text, start):
            position = ends[0]
            continue
        position, value = _longest_reading(text, start, ends)
        if decimals := _DECIMALS.match(text, position):
            words = decimals[1].lower().replace("oh", "zero").split()
            value += Fraction("0." + "".join(str(read_cardinal(word)) for word in words))
            position = decimals.end()
        yield Numeral(start, position, value, "word")


def read_cardinal(words: str) -> int:
    """Raises `ValueError` if the words are not one number."""
    if words.isdigit():
        return int(words)
    words = re.sub(r"\ban?\b", "one", " ".join(re.findall("[a-z]+", words.lower())))
    for scale in _UNKNOWN_TO_TEXT2NUM:
        if scale in words:
            count, _, rest = words.partition(scale)
            remainder = read_cardinal(rest.removeprefix(" and")) if rest else 0
            if remainder >= SCALES[scale]:
                raise ValueError(f"{words!r} is not one number")
            return read_cardinal(count or "one") * SCALES[scale] + remainder
    return text2num(words, "en")


def _longest_reading(text: str, start: int, ends: list[int]) -> tuple[int, Fraction]:
    for end in reversed(ends[1:]):
        if _is_boundary(text, start, end):
            try:
                return end, Fraction(read_cardinal(text[start:end]))
            except ValueError:
                continue  # several numbers in a row: try without the last word
    return ends[0], Fraction(read_cardinal(text[start : ends[0]]))


def _is_boundary(text: str, start: int, end: int) -> bool:
    """Not after the "three" of "two hundred and three hundred"."""
    if _SCALE_NEXT.match(text, end) or _INTO_COMPOUND.search(text[start : end + 2]):
        return False
    spans_range = preceded_by(_BETWEEN, text, start) and " and " in text[start:end]
    return not spans_range or " and " in text[end : end + 40]

"""Joining the pieces of an English number, such as "minus", "two", "and a half" and "million"."""

import re
from collections.abc import Sequence
from fractions import Fraction

from mwpsolver.problems.digits import CURRENCY, Numeral, preceded_by
from mwpsolver.problems.languages.english.number_words import AND_A_HALF_ENDS, SCALE, SCALES

_FLAGS = re.IGNORECASE | re.ASCII
_HALF_ENDS = re.compile(AND_A_HALF_ENDS, _FLAGS)
_AND = re.compile(r"(?:\s+|-| - )and(?:\s+|-| - )", _FLAGS)
_UNIT_AND = re.compile(r" [a-z]+ and ", _FLAGS)  # the " hours and " of "two hours and a half"
_BELOW = re.compile(r"\s?(?:°\s?[CF]?|degrees?(?: [CF]| Celsius| Fahrenheit)?)? below ", _FLAGS)
"""Matches what stands between the numbers of "5 degrees below zero"."""
_BETWEEN = re.compile(r"\bbetween \Z", _FLAGS)

_SCALE_WORD = re.compile(rf"(?P<of>(?: of)? an?)?[\s-]+(?P<scale>{SCALE})s?\b", _FLAGS)
"""Matches the " million" of "2 million", or the " of a million" after a fraction."""
_ENDS_IN_SCALE = re.compile(rf"({SCALE})s?\Z", _FLAGS)
_ABBREVIATIONS = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_ABBREVIATION = re.compile(r"(?:[kmb]| ?[mbt]n)\b(?![/-])", _FLAGS)  # in "$18k" or "£3 bn"
_AFTER_CURRENCY = re.compile(rf"[{CURRENCY}] ?\Z")
# "40k views". With no currency and no plural, "5k" may be a race, and "5m" a length.
_ABBREVIATION_AND_PLURAL = re.compile(
    r"(?:[kK]|M|bn) (?:people|(?!plus|minus|equals|times|races|runs)[a-z]{3,}s)\b"
)
_PERCENT = re.compile(r"(?P<of>(?: of)? a(?= ))?[\s-]*(?:per\s?cent|pct)\b", _FLAGS)
"""Matches the " percent" of "5 percent", or the " a percent" of "half a percent"."""
_TAKES_TWO = re.compile(
    r"\b(?<!\ba )(?<!\ban )(?:(?:sum|product|difference|quotient|ratio|average|mean|lcm|gc[df]|hcf)"
    r" (?:of|between)|(?P<may_take_one>(?:add|multiply|compare)(?: together)?|the total of))"
    r"(?: the (?:two )?numbers)? \Z",
    _FLAGS,
)
"""Matches words that need two numbers, which "7 and 2/9" then are."""
_SECOND_NUMBER = re.compile(r",? (?:and|by|to|with|plus|times) (?!then|you)|, \d", _FLAGS)
_MEASURED = re.compile(r" (?!(?:and|then|together|is|gives)\b)[a-z]", _FLAGS)
_AFTER_SHARE = re.compile(r"(?:\d/\d+|%|half|ths?|thirds?|quarters?) of \$?\Z", _FLAGS)
_NEW_CLAUSE = re.compile(
    r" (?:of (?:them|these|those)|are|were|left|went|more|[a-z]{2,}ed)\b", _FLAGS
)
_NEGATIVE = re.compile(
    r"\bnegative[ -]\Z|(?:^|[.,:=(] ?|\b(?:is|was|are|were|be|of|to|at|from|and|equals|reached) )"
    r"(?P<minus>minus )\Z",
    _FLAGS,
)
"""Matches "negative ", or a "minus " that no number can precede, as in "it is minus four"."""


def join_phrases(text: str, readings: Sequence[Numeral]) -> list[Numeral]:
    """Join the pieces of numbers found in a text, and add their scale words and signs.

    Args:
        text: The text in which they were found.
        readings: The pieces, sorted by their start. Of two that overlap, the first wins.

    Returns:
        Numerals that do not overlap, in order. "two" and "a half" in "two and a half million"
        become one, of 2,500,000.
    """
    numerals: list[Numeral] = []
    previous_end = 0
    for numeral in readings:
        if numeral.start < previous_end:
            continue
        if numerals and _is_mixed_number(text, numerals[-1], numeral):
            whole = numerals.pop()
            # The half of "a million and a half" is half a million.
            part = numeral.value * _last_scale(text, whole, least=1000)
            numeral = _with_fraction(whole, part)._replace(end=numeral.end)
        numeral = _with_suffixes(text, numeral)
        previous_end = numeral.end
        if numerals and (both := _merged(text, numerals[-1], numeral)):
            numerals[-1] = both
        else:
            numerals.append(numeral)
    return [_with_minus_sign(text, numeral) for numeral in numerals]


def _is_mixed_number(text: str, whole: Numeral, part: Numeral) -> bool:
    """Tell whether two numerals are the parts of one number, as in "two and a half"."""
    if part.form != "fraction" or not 0 < part.value < 1:
        return False
    if whole.form not in ("digits", "word") or whole.value.denominator > 1:
        return False
    if not _AND.fullmatch(text, whole.end, part.start) or preceded_by(_BETWEEN, text, whole.start):
        return False
    written, rest = text[part.start : part.end].lower(), text[part.end :]
    if written != "a half" and _are_two_operands(text, whole, part):
        return False
    # In "He had 12 and 1/3 of them were red", a new clause starts.
    if written == "half":
        return not rest.startswith((" of", " the", " as", " a", " w"))
    if written[0].isdigit():
        return abs(whole.value) < 1000 and not rest.startswith(" of the")
    return not rest.startswith(" of them")


def _are_two_operands(text: str, whole: Numeral, part: Numeral) -> bool:
    """Tell whether the "and" between two numerals joins operands, as in "the sum of 7 and 2/9"."""
    if preceded_by(_AFTER_SHARE, text, whole.start) and text.startswith(" of ", part.end):
        return True  # "1/4 of 36 and 2/5 of 15"
    operation = preceded_by(_TAKES_TWO, text, whole.start)
    if not operation or _SECOND_NUMBER.match(text, part.end):
        return False
    is_one_amount = operation["may_take_one"] and _MEASURED.match(text, part.end)
    return not is_one_amount  # as in "Add 2 and 1/2 cups"


def _with_fraction(whole: Numeral, part: Fraction) -> Numeral:
    value = whole.value - part if whole.value < 0 else whole.value + part
    return Numeral(whole.start, whole.end, value, "fraction")


def _with_suffixes(text: str, numeral: Numeral) -> Numeral:
    """Extend a numeral over a following "hundred thousand", "k" or "percent"."""
    for _ in range(2):
        match = _SCALE_WORD.match(text, numeral.end)
        if match and (not match["of"] or (numeral.form == "fraction" and numeral.scale == 1)):
            numeral = numeral.scaled(SCALES[match["scale"].lower()], match.end())
    if match := _ABBREVIATION.match(text, numeral.end):
        is_money = preceded_by(_AFTER_CURRENCY, text, numeral.start) or any(
            sign in text[numeral.start : numeral.end] for sign in CURRENCY
        )
        if is_money or _ABBREVIATION_AND_PLURAL.match(text, numeral.end):
            numeral = numeral.scaled(_ABBREVIATIONS[match[0].strip().lower()], match.end())
    match = _PERCENT.match(text, numeral.end)
    if match and (not match["of"] or numeral.form == "fraction"):
        numeral = numeral.scaled(Fraction(1, 100), match.end(), "percent")
    return numeral


def _merged(text: str, first: Numeral, second: Numeral) -> Numeral | None:
    """Merge "5 below zero", "two hours and a half" or "2 million 500", or else return None.

    A unit between the two numerals stays a word of the text, outside the number's token.
    """
    gap, written = text[first.end : second.start], text[second.start : second.end].lower()
    if second.value == 0 and _BELOW.fullmatch(gap):
        return first._replace(value=-abs(first.value))
    if first.form not in ("digits", "word") or first.value.denominator > 1:
        return None
    if written == "a half" and _UNIT_AND.fullmatch(gap) and _HALF_ENDS.match(text, second.end):
        return _with_fraction(first, second.value)
    if _last_scale(text, first) == 1 or preceded_by(_BETWEEN, text, first.start):
        return None
    # "2 million 500 thousand" and "4 hundred and fifty"; text2num has joined what is all words.
    is_large = second.scale > 1 or second.value >= 100  # not "5 thousand 3 years ago"
    if second.form == "word":
        joins = gap in (" ", " and ")
    elif gap == " and ":  # "4 hundred and 35", but not "2 million and 3 houses"
        is_near = second.scale > 1 or _last_scale(text, first) <= 1000
        joins = is_near and second.form == "digits" and not _NEW_CLAUSE.match(text, second.end)
        joins = joins and not _are_two_operands(text, first, second)
    else:
        joins = gap == " " and is_large
    if joins and 0 < second.value < _last_scale(text, first) and second.form != "percent":
        return Numeral(first.start, second.end, first.value + second.value, first.form)
    return None


def _last_scale(text: str, numeral: Numeral, least: int = 1) -> int:
    """Return the value of the scale word that ends a numeral, if it reaches `least`, or else 1."""
    word = _ENDS_IN_SCALE.search(text, numeral.start, numeral.end)
    scale = SCALES[word[1].lower()] if word else 1
    return scale if scale >= least else 1


def _with_minus_sign(text: str, numeral: Numeral) -> Numeral:
    """Extend a numeral over a "negative" or "minus" before it, and negate its value."""
    if sign := preceded_by(_NEGATIVE, text, numeral.start):
        start = sign.start("minus") if sign["minus"] else sign.start()
        return numeral._replace(start=start, value=-numeral.value)
    return numeral

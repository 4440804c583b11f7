"""Finding numbers in English words: cardinals, fractions and multiples.

Ordinals and the pronoun "one" are not quantities. The patterns here decide where a number starts
and ends, and the text2num library gives its value.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from text_to_num import alpha2digit, text2num

from mwpsolver.problems.digits import Numeral, blank, preceded_by, without_numerals

_FLAGS = re.IGNORECASE | re.ASCII
UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_TENS = "twenty|thirty|fou?rty|fifty|sixty|seventy|eighty|ninety"
_HYPHEN = "(?:-| - )"  # tokenised corpora put spaces around it
UNDER_100 = rf"(?:(?:{_TENS})(?:(?: |{_HYPHEN})(?:{UNITS}))?|{_TEENS}|{UNITS})\b"
SCALES = {"trillion": 10**12, "billion": 10**9, "crore": 10**7, "million": 10**6}
SCALES |= {"lakh": 10**5, "thousand": 10**3, "hundred": 10**2}
SCALE = "|".join(SCALES)
AND_A_HALF_ENDS = (
    r"(?=\s*(?:[.,;:?!]|\Z)| (?:to|in|on|at|for|and|but|each|every|per|ago|later|long|old|more"
    r"|before|after|from|with|then|while|[a-z]+ing)\b)"
)
"""Looks ahead after "and a half": "two hours and a half." passes, "and a half pear" does not."""

_UNKNOWN_TO_TEXT2NUM = ("trillion", "crore", "lakh")
_WORD = rf"(?:{SCALE}|{_TENS}|{_TEENS}|{UNITS})\b"
_AFTER_SCALE = "(?:(?<=hundred)|(?<=thousand)|(?<=illion)|(?<=lakh)|(?<=crore))"
_BETWEEN_WORDS = rf"(?:\s|{_HYPHEN}|{_AFTER_SCALE}(?:,? and |-and-|(?<!hundred) ?, ))"
_RUN_OF_WORDS = re.compile(
    rf"\b(?:zero\b|(?:a[ -](?={SCALE}))?{_WORD}(?:{_BETWEEN_WORDS}{_WORD}){{0,30}})", _FLAGS
)
"""Matches number words in a row, such as "two hundred and five". They may be several numbers."""
_AFTER_POINT = (
    rf"(?P<decimals> (?=(?:{_TENS}|{_TEENS})\b){UNDER_100}"
    rf"|(?: (?:zero|oh|nought|{UNITS})\b){{1,9}})(?!-)"
)
_DECIMALS = re.compile(rf" point{_AFTER_POINT}", _FLAGS)  # " point five"
_POINT = re.compile(
    r"\b(?:(?P<whole>(?<![.,/])\d{1,9}|nought) )?point"
    rf"(?:{_AFTER_POINT}| (?P<digits>\d{{1,9}})\b(?!-| times))",
    _FLAGS,
)
"""Matches "point four", "nought point four" and "3 point 5"."""
_BEFORE_BARE_POINT = re.compile(
    r"(?:\A|[.:,=] |\b(?:is|are|was|of|by|and|plus|minus|times|add|subtract|weighs?|measures?"
    r"|holds?|costs?|uses?|needs?|takes?|only|about|just|exactly) )\Z",
    _FLAGS,
)
"""Matches what shows that "point four" is a number, unlike in "the decimal point four places"."""
_SCALE_NEXT = re.compile(rf"[ -](?:{SCALE})\b", _FLAGS)
# In "twenty one-dollar bills", the "one" belongs to a compound, and the number is twenty.
_INTO_COMPOUND = re.compile(rf"\b(?:{_TENS}) (?:{UNITS})-[a-z]\Z", _FLAGS)
# After these, "hundred" is a suffix ("4 hundred"), vague ("a few hundred") or a unit ("per …").
_BEFORE_BARE_SCALE = re.compile(
    r"(?:[\d\0¼-¾]|\b(?:several|few|many|some|couple|nearest|per|the|of|in|half))[\s-]*\Z", re.I
)
_BETWEEN = re.compile(r"\bbetween \Z", re.I)


def _find_cardinals(text: str) -> Iterator[Numeral]:
    """Yield the cardinals of a text, such as "forty-two" and "two point five", in order."""
    position = 0
    while run := _RUN_OF_WORDS.search(text, position):
        start = run.start()
        # A number may end after any word of the run but "a" and "and".
        ends = [start + word.end() for word in re.finditer(r"\b(?!(?i:a|and)\b)\w+", run[0])]
        bare_scale = text[start : ends[0]].lower() in SCALES
        if bare_scale and preceded_by(_BEFORE_BARE_SCALE, text, start):
            position = ends[0]
            continue
        position, value = _longest_reading(text, start, ends)
        is_idiom = text[max(0, start - 3) : position].lower() == "at one"  # "at one point"
        if not is_idiom and (decimals := _DECIMALS.match(text, position)):
            value += _read_decimals(decimals["decimals"])
            position = decimals.end()
        yield Numeral(start, position, value, "word")


def _find_other_decimals(text: str) -> Iterator[Numeral]:
    """Yield the decimals with a "point" that no cardinal in words starts, such as "point four"."""
    for match in _POINT.finditer(text):
        whole = match["whole"] or ""
        is_name = match[0][0] == "P" and match["digits"]  # "Point 1 is 3 km away"
        if whole or (preceded_by(_BEFORE_BARE_POINT, text, match.start()) and not is_name):
            decimals = _read_decimals(match["decimals"] or match["digits"])
            yield Numeral(*match.span(), (int(whole) if whole.isdigit() else 0) + decimals, "word")


def _read_decimals(written: str) -> Fraction:
    """Read what follows a "point": "two five", "twenty-five" and "25" all give 0.25."""
    words = re.sub("oh|nought", "zero", written.lower()).split()
    if written.isdigit():
        return Fraction(f"0.{written}")
    if re.match(_TENS, words[0]):
        words = [written]
    return Fraction("0." + "".join(str(read_cardinal(word)) for word in words))


def read_cardinal(words: str) -> int:
    """Read a whole number in words or in digits: "two hundred and five" gives 205.

    Raises:
        ValueError: If the words are not one number.
    """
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
    """Find the last of `ends` up to which the words are one number. Return it, and the value."""
    for end in reversed(ends[1:]):
        if _can_end_at(text, start, end):
            try:
                return end, Fraction(read_cardinal(text[start:end]))
            except ValueError:
                continue  # several numbers in a row: try without the last word
    return ends[0], Fraction(read_cardinal(text[start : ends[0]]))


def _can_end_at(text: str, start: int, end: int) -> bool:
    """Tell whether a number can end here: not after "three" in "two hundred and three hundred"."""
    if _SCALE_NEXT.match(text, end) or _INTO_COMPOUND.search(text[start : end + 2]):
        return False
    spans_range = preceded_by(_BETWEEN, text, start) and " and " in text[start:end]
    return not spans_range or " and " in text[end : end + 40]


_SMALL_ORDINAL = "third|fourth|fifth|sixth|seventh|eighth|ninth"
_ORDINAL_WORD = (
    rf"{_SMALL_ORDINAL}|tenth|eleventh|twelfth|(?:thir|four|fif|six|seven|eigh|nine)teenth"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)tieth"
)
_LARGE_ORDINAL = "hundredth|thousandth|millionth"
ORDINAL = (
    rf"(?:{_TENS})[ -](?:first|second|{_SMALL_ORDINAL})|second|{_ORDINAL_WORD}"
    rf"|(?:(?:{UNITS})[ -])?(?:{_LARGE_ORDINAL})"
)
"""A pattern for the common ordinals from "second" on."""
_TINY_PARTS = {"ten-thousandth": 10**4, "hundred-thousandth": 10**5}
_NAMED_PARTS = {"half": 2, "halve": 2, "quarter": 4}
_FRACTION = re.compile(
    rf"\b(?P<top>{UNDER_100}|an?|(?<![.,/])\d{{1,9}})(?P<joint> |{_HYPHEN})"
    rf"(?P<part>(?:{_TENS})[ -](?:{_SMALL_ORDINAL}|first|second(?=s of an? ))|{_ORDINAL_WORD}"
    rf"|{_LARGE_ORDINAL}|{'|'.join(_NAMED_PARTS | _TINY_PARTS)})(?P<plural>s)?\b(?![ -]grade)",
    _FLAGS,
)
"""Matches what may be a fraction: "two thirds", "a quarter", "3 fourths", "one twenty-fifth"."""
_AFTER_FRACTION = re.compile(
    rf" (?:off?|as|full|mile|hour|cup|pound|inch|teaspoon|per ?cent|{SCALE})\b(?! which)", _FLAGS
)
"""Matches a word that shows "three quarters" to be a fraction, such as "of" or "mile"."""
_MEASURE = (
    "pound|mile|hour|inch|cup|gallon|lit(?:er|re)|acre|ounce|teaspoon|kilo[a-z]*|met(?:er|re)"
)
_QUARTER_OF_UNIT = re.compile(rf"\bquarter(?=[- ](?:{_MEASURE})\b)", _FLAGS)
_SIZE_OF_SEVERAL = re.compile(rf"-(?:{_MEASURE}) [a-z]+s\b", _FLAGS)
"""Matches what follows "quarter" in "three quarter-pound patties", which are three."""
_SINGULAR_NOUN = re.compile(
    rf" (?!(?:{_MEASURE}|{SCALE}|of|off|as|full|feet|more|less|[kcm]?[gml]|lb|oz|ft|and|or|to|by|in"
    r"|on|at|for|from|is|was|per|each|every|plus|minus|divided|multiplied)\b)[a-z]*[^s\W]\b",
    _FLAGS,
)
_EARLIER_ORDINAL = re.compile(r"\b(?:first|second|another)\b", _FLAGS)
_AFTER_WHOLE = re.compile(rf"(?:\d|\b{UNDER_100}|{SCALE})[ -]and[ -]\Z", _FLAGS)  # "two and "
_AFTER_DETERMINER = re.compile(r"\b(?:the|his|her|their|its|my|your|our) \Z", _FLAGS)
_ORDINAL = re.compile(
    rf"\b(?:(?:(?:{UNDER_100}|a)[ -])?(?:{SCALE})(?:[ -]and|(?<!hundred),)?[ -]){{0,4}}"
    rf"(?:(?:{_TENS})(?: |{_HYPHEN})(?=first|second|{_SMALL_ORDINAL})"
    rf"|{UNDER_100}[ -](?={_LARGE_ORDINAL}))?"
    rf"(?:first|(?P<second>second)|{_ORDINAL_WORD}|{_LARGE_ORDINAL})\b(?![ -](?:grade|class))",
    _FLAGS,
)
"""Matches a whole ordinal, such as "twenty-fifth" or "one hundred and first"."""

_MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3, "quadruple": 4}
_SINGLE_WORD = re.compile(
    rf"\b(?:(?P<multiple>{'|'.join(_MULTIPLES)})[ds]?\b|(?P<half>(?<!first )(?<!second )half\b)"
    rf"|an?(?= [a-z]+ and a half{AND_A_HALF_ENDS}))",
    _FLAGS,
)
"""Matches "twice", "tripled", "half", or the "an" of "an hour and a half"."""
_AFTER_COUNT = re.compile(rf"(?:\d|\b(?:{UNDER_100}|an?|each|every|per)) \Z", _FLAGS)
_NO_NOUN = r"(?:of|the|that|this|what|its|his|her|their|is|was|as|an?|and|plus|less|amount)\b"
_NOUN = re.compile(rf" (?!{_NO_NOUN})[a-z]+\b(?!['’])")
_PLURAL_OR_COMPOUND = re.compile(rf"-[a-z]| (?!{_NO_NOUN})[a-z]+s\b(?!['’])")
"""Matches what follows "double" in "double beds" or "double-decker"."""

_BEFORE_PRONOUN = re.compile(
    r"\b(?:each|every|no|any|the|this|that|which|another|one by"
    rf"|(?:the|an?|his|her|their|my|your|its|each|every) (?:first|second|{_ORDINAL_WORD}|last"
    r"|next|other|previous|same|new|red|blue|green|yellow|black|white|(?:old|young|bigg?|small|larg"
    r"|long|short|tall|cheap|fast|slow|heavi|light)(?:e|er|est)?)) \Z",
    _FLAGS,
)
"""Matches the words before the pronoun "one", as in "each one" or "the big one"."""
_AFTER_PRONOUN = re.compile(r" (?:another|by one)\b", _FLAGS)
_DETERMINER_AND_WORD = re.compile(r"\b(?:the|an?|his|her|their) [a-z]+ \Z", _FLAGS)
_VERB = re.compile(r" (?:is|was|has|had|costs?|weighs|holds|takes|measures)\b", _FLAGS)


def find_number_words(text: str) -> Iterator[Numeral]:
    """Yield the fractions, multiples and cardinals that a text writes in words, in no order.

    They may overlap, or be pieces of one number such as "two and a half million".
    `phrases.join_phrases` resolves both.
    """
    fractions = [_read_fraction(match) for match in _FRACTION.finditer(text) if _is_fraction(match)]
    yield from fractions
    yield from _find_other_decimals(text)
    for match in _QUARTER_OF_UNIT.finditer(text):
        yield Numeral(*match.span(), Fraction(1, 4), "fraction")
    for match in _SINGLE_WORD.finditer(text):
        if match["half"]:
            yield Numeral(*match.span(), Fraction(1, 2), "fraction")
        elif not match["multiple"]:  # the "an" of "an hour and a half"
            yield Numeral(*match.span(), Fraction(1), "word")
        elif not _is_adjective(match):
            yield Numeral(*match.span(), Fraction(_MULTIPLES[match["multiple"].lower()]), "word")
    remaining = _ORDINAL.sub(_blank_ordinal, without_numerals(text, fractions))
    for cardinal in _find_cardinals(remaining):
        if not _is_pronoun(text, cardinal):
            yield cardinal


def _read_fraction(match: re.Match[str]) -> Numeral:
    part = match["part"].lower().replace("ieth", "y")  # text2num does not know "sixtieth"
    named = (_NAMED_PARTS | _TINY_PARTS).get(part)
    bottom = named or int(re.sub(r"\D", "", alpha2digit(part, "en", 0)))
    return Numeral(*match.span(), Fraction(read_cardinal(match["top"]), bottom), "fraction")


def _is_fraction(match: re.Match[str]) -> bool:
    """Tell a fraction from coins ("three quarters") and from ordinals ("a third boy")."""
    text, top, part = match.string, match["top"].lower(), match["part"].lower()
    if not match["plural"] and re.fullmatch(_TENS, top):  # "twenty-fifth"
        return False
    if not match["plural"] and re.fullmatch(_LARGE_ORDINAL, part):
        follows_determiner = preceded_by(_AFTER_DETERMINER, text, match.start())
        if top not in ("a", "one", "1") or follows_determiner:
            return False  # "two hundredth" and "the one hundredth" are ordinals
    if (
        match["joint"] == " "
        and top not in ("a", "an")
        and _SIZE_OF_SEVERAL.match(text, match.end())
    ):
        return False
    has_fraction_cue = bool(_AFTER_FRACTION.match(text, match.end()))
    if top.isdigit() and part in _NAMED_PARTS:
        return has_fraction_cue and int(top) < _NAMED_PARTS[part]
    if top.isdigit():
        return has_fraction_cue or bool(match["plural"])
    if part == "half":
        return top in ("a", "one")  # "two half-litre bottles" are two
    if part in _NAMED_PARTS or top in ("a", "an"):
        follows_whole_number = bool(preceded_by(_AFTER_WHOLE, text, match.start()))
        if has_fraction_cue or "-" in match["joint"]:
            return True
        return follows_whole_number and (part in _NAMED_PARTS or not _is_next_in_order(match))
    return True


def _is_next_in_order(match: re.Match[str]) -> bool:
    """Tell whether the "a third" after a whole number is an ordinal: "14 and a third shelf"."""
    text, end = match.string, match.end()
    noun, earlier = _SINGULAR_NOUN.match(text, end), text[: match.start()]
    continues_series = noun and (f"{noun[0]} " in earlier or _EARLIER_ORDINAL.search(earlier))
    return bool(continues_series or _VERB.match(text, end))


def _blank_ordinal(match: re.Match[str]) -> str:
    """Blank out an ordinal ("the thirty-second day"), but not a time ("a thirty-second break")."""
    is_time = match["second"] and not preceded_by(_AFTER_DETERMINER, match.string, match.start())
    return match[0] if is_time else blank(match)


def _is_adjective(match: re.Match[str]) -> bool:
    """Tell whether "double" only describes a noun, as in "5 double beds"."""
    text = match.string
    if match[0].lower() not in ("double", "triple", "quadruple"):
        return False
    counted = preceded_by(_AFTER_COUNT, text, match.start()) and _NOUN.match(text, match.end())
    return bool(counted or _PLURAL_OR_COMPOUND.match(text, match.end()))


def _is_pronoun(text: str, cardinal: Numeral) -> bool:
    """Tell whether a cardinal is the pronoun "one", as in "each one" or "one another"."""
    start, end = cardinal.start, cardinal.end
    return text[start:end].lower() == "one" and bool(
        preceded_by(_BEFORE_PRONOUN, text, start)
        or _AFTER_PRONOUN.match(text, end)
        or (preceded_by(_DETERMINER_AND_WORD, text, start) and _VERB.match(text, end))
    )

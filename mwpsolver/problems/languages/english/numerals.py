"""English number words: fractions, multiples and cardinals, but not ordinals or pronouns."""

import re
from collections.abc import Iterator
from fractions import Fraction

from text_to_num import alpha2digit

from mwpsolver.problems.languages.english.cardinals import (
    HYPHEN,
    SCALE,
    TENS,
    UNDER_100,
    find_cardinals,
    read_cardinal,
)
from mwpsolver.problems.languages.english.phrases import AND_A_HALF_ENDS
from mwpsolver.problems.numeral import Numeral, blank, preceded_by, without

_FLAGS = re.IGNORECASE | re.ASCII
_SMALL_RANK = "third|fourth|fifth|sixth|seventh|eighth|ninth"
_RANK = (
    rf"{_SMALL_RANK}|tenth|eleventh|twelfth|(?:thir|four|fif|six|seven|eigh|nine)teenth"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)tieth"
)
_LARGE_RANK = "hundredth|thousandth|millionth"
_TINY_PARTS = {"ten-thousandth": 10**4, "hundred-thousandth": 10**5}
_NAMED_PARTS = {"half": 2, "halve": 2, "quarter": 4}
_FRACTION = re.compile(
    rf"\b(?P<top>{UNDER_100}|an?|(?<![.,/])\d{{1,9}})(?P<joint> |{HYPHEN})"
    rf"(?P<part>(?:{TENS})[ -](?:{_SMALL_RANK}|first|second(?=s of an? ))|{_RANK}|{_LARGE_RANK}"
    rf"|{'|'.join(_NAMED_PARTS | _TINY_PARTS)})(?P<plural>s)?\b(?![ -]grade)",
    _FLAGS,
)
_AFTER_FRACTION = re.compile(
    rf" (?:off?|as|full|mile|hour|cup|pound|inch|teaspoon|{SCALE})\b(?! which)", _FLAGS
)
_AFTER_WHOLE = re.compile(rf"(?:\d|\b{UNDER_100}|{SCALE})[ -]and[ -]\Z", _FLAGS)
_AFTER_DETERMINER = re.compile(r"\b(?:the|his|her|their|its|my|your|our) \Z", _FLAGS)
_ORDINAL = re.compile(
    rf"\b(?:(?:(?:{UNDER_100}|a)[ -])?(?:{SCALE})(?:[ -]and|(?<!hundred),)?[ -]){{0,4}}"
    rf"(?:(?:{TENS})(?: |{HYPHEN})(?=first|second|{_SMALL_RANK})|{UNDER_100}[ -](?={_LARGE_RANK}))?"
    rf"(?:first|(?P<second>second)|{_RANK}|{_LARGE_RANK})\b(?![ -](?:grade|class))",
    _FLAGS,
)

_MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3, "quadruple": 4}
_SINGLE_WORD = re.compile(
    rf"\b(?:(?P<multiple>{'|'.join(_MULTIPLES)})[ds]?\b|(?P<half>(?<!first )(?<!second )half\b)"
    rf"|an?(?= [a-z]+ and a half{AND_A_HALF_ENDS}))",
    _FLAGS,
)
_AFTER_COUNT = re.compile(rf"(?:\d|\b(?:{UNDER_100}|an?|each|every|per)) \Z", _FLAGS)
_NO_NOUN = r"(?:of|the|that|this|what|its|his|her|their|is|was|as|an?|and|plus|less|amount)\b"
_NOUN = re.compile(rf" (?!{_NO_NOUN})[a-z]+\b(?!['’])")
_PLURAL_OR_COMPOUND = re.compile(rf"-[a-z]| (?!{_NO_NOUN})[a-z]+s\b(?!['’])")

_BEFORE_PRONOUN = re.compile(
    r"\b(?:each|every|no|any|the|this|that|which|another|one by"
    rf"|(?:the|an?|his|her|their|my|your|its|each|every) (?:first|second|{_RANK}|last|next|other"
    r"|previous|same|new|red|blue|green|yellow|black|white|(?:old|young|bigg?|small|larg|long"
    r"|short|tall|cheap|fast|slow|heavi|light)(?:e|er|est)?)) \Z",
    _FLAGS,
)
_AFTER_PRONOUN = re.compile(r" (?:another|by one)\b", _FLAGS)
_DETERMINER_AND_WORD = re.compile(r"\b(?:the|an?|his|her|their) [a-z]+ \Z", _FLAGS)
_VERB = re.compile(r" (?:is|was|has|had|costs?|weighs|holds|takes|measures)\b", _FLAGS)


def find_numerals(text: str) -> Iterator[Numeral]:
    """Readings in no order. `phrases.joined` makes "two and a half million" of them."""
    fractions = [_fraction(match) for match in _FRACTION.finditer(text) if _is_fraction(match)]
    yield from fractions
    for match in _SINGLE_WORD.finditer(text):
        if match["half"]:
            yield Numeral(*match.span(), Fraction(1, 2), "fraction")
        elif not match["multiple"]:  # the "an" of "an hour and a half"
            yield Numeral(*match.span(), Fraction(1), "word")
        elif not _is_adjective(match):
            yield Numeral(*match.span(), Fraction(_MULTIPLES[match["multiple"].lower()]), "word")
    for cardinal in find_cardinals(_ORDINAL.sub(_blank_ordinal, without(text, fractions))):
        if not _is_pronoun(text, cardinal):
            yield cardinal


def _fraction(match: re.Match[str]) -> Numeral:
    part = match["part"].lower().replace("ieth", "y")  # text2num does not know "sixtieth"
    named = (_NAMED_PARTS | _TINY_PARTS).get(part)
    bottom = named or int(re.sub(r"\D", "", alpha2digit(part, "en", 0)))
    return Numeral(*match.span(), Fraction(read_cardinal(match["top"]), bottom), "fraction")


def _is_fraction(match: re.Match[str]) -> bool:
    """Not the coins in "three quarters", nor the ranks in "a third number" and "twenty-fifth"."""
    text, top, part = match.string, match["top"].lower(), match["part"].lower()
    if not match["plural"] and re.fullmatch(TENS, top):
        return False
    if not match["plural"] and re.fullmatch(_LARGE_RANK, part):
        is_rank = top not in ("a", "one", "1") or preceded_by(
            _AFTER_DETERMINER, text, match.start()
        )
        if is_rank:
            return False
    marked = bool(_AFTER_FRACTION.match(text, match.end()))
    if top.isdigit() and part in _NAMED_PARTS:
        return marked and int(top) < _NAMED_PARTS[part]
    if top.isdigit():
        return marked or bool(match["plural"])
    if part == "half":
        return top in ("a", "one")  # "two half-litre bottles" are two
    if part in _NAMED_PARTS or top in ("a", "an"):
        return (
            marked or "-" in match["joint"] or bool(preceded_by(_AFTER_WHOLE, text, match.start()))
        )
    return True


def _blank_ordinal(match: re.Match[str]) -> str:
    """A rank in "the thirty-second day", but "a thirty-second break" has 30 seconds."""
    is_time = match["second"] and not preceded_by(_AFTER_DETERMINER, match.string, match.start())
    return match[0] if is_time else blank(match)


def _is_adjective(match: re.Match[str]) -> bool:
    """The "double" of "5 double beds" multiplies nothing."""
    text = match.string
    if match[0].lower() not in ("double", "triple", "quadruple"):
        return False
    counted = preceded_by(_AFTER_COUNT, text, match.start()) and _NOUN.match(text, match.end())
    return bool(counted or _PLURAL_OR_COMPOUND.match(text, match.end()))


def _is_pronoun(text: str, cardinal: Numeral) -> bool:
    start, end = cardinal.start, cardinal.end
    return text[start:end].lower() == "one" and bool(
        preceded_by(_BEFORE_PRONOUN, text, start)
        or _AFTER_PRONOUN.match(text, end)
        or (preceded_by(_DETERMINER_AND_WORD, text, start) and _VERB.match(text, end))
    )

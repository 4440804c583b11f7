"""Undoing what typesetting does to a text: ligatures, hidden characters and broken lines.

Unicode's NFKC is applied only to letters and digits. On a whole text it would turn "m²" into "m2"
and "1½" into "11⁄2", and change Chinese punctuation.
"""

import re
import unicodedata

from mwpsolver.equations.unit_names import units_in
from mwpsolver.problems.cleaning.edits import EditedText
from mwpsolver.problems.languages.english.number_words import SCALE, UNDER_100

INVISIBLE = re.compile(
    r"\u00ad\s*\n\s*|\x1b\[[\d;]*m"  # a soft hyphen at the end of a line; a terminal's colours
    r"|[\0\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2063\u2066-\u2069\ufe0e\ufe0f\ufeff\u20e3]"
)
_STYLED = re.compile(
    r"[\ufb00-\ufb06\U0001d400-\U0001d7ff]|[Ａ-Ｚａ-ｚ]{2,}|[^\W\d][\u0300-\u036f]+"
)
"""Matches a ligature, a bold or italic letter, a full-width word, or a letter and its accents."""
_OTHER_DIGIT = re.compile(r"[^\D0-9０-９]")  # such as Arabic or Devanagari digits
_STACKED_FRACTION = re.compile(r"(?:[⁰¹²³⁴-⁹]+[⁄/∕]|⅟)[₀-₉]+|[⁰¹²³⁴-⁹]+⁄\d+|\d+⁄[₀-₉]+")
_RAISED_POINT = re.compile(
    r"(?P<currency>[$£€])?\b(?P<whole>\d+)·(?=\d+ ?(?P<unit>[%°]|[A-Za-z]*))"
)
_UNUSUAL_SPACE = re.compile(
    r"(?<!\d)[\u00a0\u2000-\u200a\u202f]|[\u00a0\u2000-\u200a\u202f](?!\d{3})"
)
"""Matches a thin or non-breaking space, unless it may group the digits of a number."""
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")

_BROKEN_WORD = re.compile(r"\b(?P<first>[^\W_]++)(?P<break>[-‐] *\n\s*)(?P<second>[a-z]+)")
_ENDS_IN_NUMBER = re.compile(rf"(?i:\d+|{UNDER_100}|{SCALE}|half|quarter)")
_SYLLABLE = re.compile(r"t(?:y|een|ieth|eenth)s?|een|nis|ders?|ants?|sion|dons?")
"""Matches the rest of "seven-teen", "ten-nis" and the like, where the number is no word."""
_WRAP = re.compile(r"(?<=[^\d\s])[ \t]*+\n\s*+(?![(（]?\d[.)）])|(?<=\d)[ \t]*+\n\s*+(?=[^\W\d])")
"""Matches a line break, but not one between digits (12 above 1/2) or before a part's number."""


def with_plain_characters(text: EditedText) -> EditedText:
    """Replace typeset characters by those that one would type, and rejoin hyphenated words."""
    text = text.replace(INVISIBLE, "").replace(_LINE_END, "\n")
    if not text.text.isascii():
        text = text.replace(_STYLED, _normal_form).replace(_UNUSUAL_SPACE, " ")
        text = text.replace(_OTHER_DIGIT, lambda digit: str(int(digit[0])))
        text = text.replace(_STACKED_FRACTION, _plain_fraction)
        text = text.replace(_RAISED_POINT, _with_decimal_point)
    if "\n" not in text.text:
        return text
    broken = _BROKEN_WORD.finditer(text.text)
    return text.edit((*word.span("break"), _hyphen_of(word)) for word in broken)


def on_one_line(text: EditedText) -> EditedText:
    """Join the lines of a text, so that a number in several words can be read across them."""
    return text.replace(_WRAP, _joint_for) if "\n" in text.text else text


def _joint_for(line_break: re.Match[str]) -> str:
    """Keep the break after an equation, lest "x + y = 10" above "x - y = 2" be read with "10 x"."""
    line = line_break.string[: line_break.start()].rpartition("\n")[2]
    return "\n" if "=" in line else " "


def _normal_form(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _plain_fraction(match: re.Match[str]) -> str:
    """Write "³⁄₈" as "3/8", with a space that parts it from any whole number before it."""
    follows_digit = match.string[: match.start()][-1:].isdigit()
    return (" " if follows_digit else "") + re.sub("[⁄∕]", "/", _normal_form(match))


def _with_decimal_point(match: re.Match[str]) -> str:
    """Lower the point of "14·6 m", "£3·50" and "0·5". With no such sign, "3·4" may be a product."""
    has_unit = match["currency"] or match["unit"] in ("%", "°") or units_in(match["unit"])
    return match[0].replace("·", ".") if has_unit or match["whole"] == "0" else match[0]


def _hyphen_of(word: re.Match[str]) -> str:
    """Keep the hyphen of "forty-six" and "ten-dollar", and drop that of "stick-ers"."""
    is_compound = _ENDS_IN_NUMBER.fullmatch(word["first"]) and not _SYLLABLE.fullmatch(
        word["second"]
    )
    return "-" if is_compound else ""

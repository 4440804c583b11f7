"""Equations as people write them, rewritten in the plain notation that the parser reads."""

import re
import unicodedata
from collections.abc import Iterator

from mwpsolver.equations.colons import without_colons
from mwpsolver.equations.latex import without_latex
from mwpsolver.support.errors import EquationError

BLANKS = "?□△○☆"
"""Signs for a missing number. Each is an unknown of its own."""

_SPELLINGS = str.maketrans(
    dict.fromkeys("×·∗⋅∙•✕✖⨯", "*")
    | dict.fromkeys("−–—‐", "-")
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("【〔〖", "[")
    | dict.fromkeys("】〕〗", "]")
    | dict.fromkeys("☐▢◻◽⬜■口", "□")
    | dict.fromkeys("\n。", ";")
    | {"⌈": " ceil(", "⌊": " floor(", "⌉": ")", "⌋": ")"}
    | {"∶": ":", "∷": "::", "≈": "=", "、": ",", "◯": "○", "°": ""}
)
_PLAIN = re.compile(r"(?:x=)?(?:[-+*/^.%#0-9)]|\((?!\)))+")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_VULGAR = re.compile(r"(?:(\d+) ?)?([¼-¾⅐-⅞])")
_EMPTY_BLANK = re.compile(r"\(\s*\)|\[\s*\]|(?<![A-Za-z_0-9])_+(?![A-Za-z_0-9])|\?+")
_MIXED_NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*)(?: +| and |又)([1-9]\d*)/(\d+)(?!\.?\d)")
_DIGIT_GROUPS = re.compile(
    r"(?<![\w.])[1-9](?:\d{0,2}(?:[ '’_]\d{3})+|\d?(?:,\d\d)+,\d{3})(?!\d)", re.ASCII
)
_FRACTION_AS_DIVISOR = re.compile(r"(?:÷|\s/\s)\s*(\d+/\d+)(?![\d.^/])")
_TIMES_AS_A_WORD = re.compile(rf"(?<=[\w)\]}}%{BLANKS}])\s+(?:[xX]|of)\s+(?=[\w(\[{{.√\\{BLANKS}])")
_TIGHT_X = re.compile(rf"(?<=[\d)\]}}%{BLANKS}])\s*([xX])(?=(\d+)|\s*[\d(\[{{.{BLANKS}])")
_REMAINDER = re.compile(r"=\s*\d+\s*(?:r|rem|remainder|余|\.{3,}|\*{3,})\s*\d+\s*$", re.IGNORECASE)
_UNKNOWN = re.compile(rf"(?<![A-Za-z\\])[A-Za-z_]\w*\b(?!\()|[{BLANKS}]")
_UNIT = r"(?:[A-Za-z]{2,}(?: [A-Za-z]+)*|[\u4e00-\u9fff]+)(?:\^[23])?"
_RESULT_WITH_UNIT = re.compile(
    rf"(?P<sum>.*[-+*/÷(].*=\s*-?[\d.,/]*\d)(?P<unit>\s*{_UNIT}|\s*\({_UNIT}\)|\s+[ghlLms](?:\^[23])?)"
)


def plain_notation(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text  # as in most data sets, which this reads twice as fast
    if "\\" in text:
        text = without_latex(text)
    text = _plain_signs(text)
    text = _EMPTY_BLANK.sub("?", text)
    text = _separate_arguments(text)
    text = _MIXED_NUMBER.sub(_mixed_number, text)
    text = _DIGIT_GROUPS.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    text = _TIMES_AS_A_WORD.sub("*", text)
    text = _TIGHT_X.sub(_times_or_unknown, text)
    return ";".join(_plain_equation(equation.strip(), text) for equation in _equations(text))


def _plain_signs(text: str) -> str:
    if not text.isascii():
        # NFKC alone would turn 2³ into 23 and 1½ into 11/2.
        text = _RAISED.sub(r"^\g<0>", text)
        text = _VULGAR.sub(lambda match: f"({'+'.join(filter(None, match.groups()))})", text)
        text = unicodedata.normalize("NFKC", text)
    currencies = {sign for sign in set(text) if unicodedata.category(sign) == "Sc"}
    if "¢" in currencies and len(currencies) > 1:
        raise EquationError("cents are mixed with a larger unit: write all amounts in one")
    return text.translate(_SPELLINGS).translate(dict.fromkeys(map(ord, currencies)))


def _outer_commas(text: str, start: int = 0) -> Iterator[int]:
    """The places of the commas from `start` on that no further bracket encloses."""
    depth = 0
    for mark in re.finditer(r"[,(\[{}\])]", text[start:]):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth < 0:
            return
        if depth == 0 and mark[0] == ",":
            yield start + mark.start()


def _separate_arguments(text: str) -> str:
    """In `gcd(120,180)` the comma parts two numbers; in `gcd(1,200, 90)` only the second does."""
    for opening in reversed(list(re.finditer(r"(?i)(?:mod|gcd|gcf|hcf|lcm)\s*[(\[{]", text))):
        commas = list(_outer_commas(text, opening.end()))
        if not any(text.startswith(", ", place) for place in commas):
            for place in reversed(commas):
                text = f"{text[:place]}, {text[place + 1 :]}"
    return text


def _mixed_number(match: re.Match[str]) -> str:
    whole, top, bottom = match.groups()
    if int(top) >= int(bottom):
        return match[0]
    if len(top) == 3 and match[0].startswith(f"{whole} {top}"):
        raise EquationError(
            f"{match[0]} is ambiguous: write {whole}{top}/{bottom} or ({whole}+{top}/{bottom})"
        )
    return f"({whole}+{top}/{bottom})"


def _times_or_unknown(match: re.Match[str]) -> str:
    """`3x4` and `3x(4+1)` multiply, unless `x4` or `x` is an unknown elsewhere."""
    letter, digits = match.groups()
    if digits:
        elsewhere = rf"(?:^|[-+*/^=;,(\[])\s*{letter}{digits}\b"
    else:  # a lone `x=` only names the result
        elsewhere = rf"[-+*/(\[]\s*{letter}\b|(?<![A-Za-z]){letter}\s*[-+*/^)\]]|\d{letter}\s*="
    return match[0] if re.search(elsewhere, match.string) else "*"


def _equations(text: str) -> Iterator[str]:
    """The members of a system, which `;`, `and` or a comma may part."""
    for part in re.split(r";|\sand\s", text):
        start = 0
        for place in _outer_commas(part):
            before, after = part[start:place], part[place + 1 :]
            if _parts_equations(before, after):
                yield before
                start = place + 1
        yield part[start:]


def _parts_equations(before: str, after: str) -> bool:
    """Whether a comma ends an equation, rather than grouping thousands."""
    if not (before[-1:].isdigit() and after[:1].isdigit()):
        return True
    groups_thousands = re.match(r"\d{3}(?!\d)", after) and not re.search(r"(?<![\d,])0$", before)
    next_side = re.match(r"((?:[^=,]|,\d{3})*)=", after)
    if "=" in before and next_side and _UNKNOWN.search(next_side[1]):
        if groups_thousands:
            raise EquationError("a comma is ambiguous: part equations with ';'")
        return True
    if groups_thousands:
        return False
    if re.search(r"=\s*-?\d+$", before) and next_side:
        return True
    raise EquationError("not an equation: write decimals with a point, and part equations with ';'")


def _plain_equation(equation: str, system: str) -> str:
    if _REMAINDER.search(equation):
        raise EquationError("a quotient with a remainder is two answers: write floor() or mod()")
    if ":" in equation:
        equation = without_colons(equation)
    if "=" in equation and (result := _RESULT_WITH_UNIT.fullmatch(equation)):
        word = re.escape(result["unit"].strip("() "))
        if len(re.findall(rf"(?<![A-Za-z]){word}(?![A-Za-z])", system)) == 1:  # else an unknown
            equation = result["sum"]
    if equation.endswith("=") and not _UNKNOWN.search(equation):
        equation += "?"
    return _FRACTION_AS_DIVISOR.sub(r"/(\1)", equation).replace("÷", "/")

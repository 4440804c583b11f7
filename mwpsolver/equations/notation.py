"""Rewriting equations as people write them into the plain notation that the parser reads.

The general rules come first, then those for colons, and then those for LaTeX.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from mwpsolver.support.errors import EquationError

BLANKS = "?□△○☆"
"""The signs for a missing number. Each of them is a different unknown."""

_PLAIN_SIGNS = str.maketrans(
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
_ALREADY_PLAIN = re.compile(r"(?:x=)?(?:[-+*/^.%#0-9)]|\((?!\)))+")
"""Matches an equation that needs no rewriting, such as `x=(7+2)*3`."""
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")
_FRACTION_CHARACTER = re.compile(r"(?:(\d+) ?)?([¼-¾⅐-⅞])")
"""Matches `½` or `2½`."""
_EMPTY_BLANK = re.compile(r"\(\s*\)|\[\s*\]|(?<![A-Za-z_0-9])_+(?![A-Za-z_0-9])|\?+")
"""Matches `( )`, `[]`, `___` or `??`."""
_MIXED_NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*)(?: +| and |又)([1-9]\d*)/(\d+)(?!\.?\d)")
"""Matches `2 1/2`, `2 and 1/2` or `2又1/2`."""
_DIGIT_GROUPS = re.compile(
    r"(?<![\w.])[1-9](?:\d{0,2}(?:[ '’_]\d{3})+|\d?(?:,\d\d)+,\d{3})(?!\d)", re.ASCII
)
"""Matches `15 000`, `15'000`, `15_000` or the Indian `1,50,000`. The parser reads `15,000`."""
_FRACTION_AS_DIVISOR = re.compile(r"(?:÷|\s/\s)\s*(\d+/\d+)(?![\d.^/])")
"""Matches the `÷ 1/2` of `3/4 ÷ 1/2`, and likewise a slash with spaces around it."""
_TIMES_AS_A_WORD = re.compile(rf"(?<=[\w)\]}}%{BLANKS}])\s+(?:[xX]|of)\s+(?=[\w(\[{{.√\\{BLANKS}])")
"""Matches the "x" of `3 x 4` and the "of" of `20% of 50`."""
_X_AFTER_NUMBER = re.compile(rf"(?<=[\d)\]}}%{BLANKS}])\s*([xX])(?=(\d+)|\s*[\d(\[{{.{BLANKS}])")
"""Matches the "x" of `3x4` or `3x(4+1)`, which may be a times sign or an unknown."""
_REMAINDER = re.compile(r"=\s*\d+\s*(?:r|rem|remainder|余|\.{3,}|\*{3,})\s*\d+\s*$", re.IGNORECASE)
"""Matches the end of `17/5=3 R 2` or `17÷5=3……2`."""
_UNKNOWN = re.compile(rf"(?<![A-Za-z\\])[A-Za-z_]\w*\b(?!\()|[{BLANKS}]")
"""Matches a blank, or a name that is not a function call."""
_UNIT = r"(?:[A-Za-z]{2,}(?: [A-Za-z]+)*|[\u4e00-\u9fff]+)(?:\^[23])?"
_RESULT_WITH_UNIT = re.compile(
    rf"(?P<sum>.*[-+*/÷(].*=\s*-?[\d.,/]*\d)(?P<unit>\s*{_UNIT}|\s*\({_UNIT}\)|\s+[ghlLms](?:\^[23])?)"
)
"""Matches `7+2=9 figs`, `7+2=9(个)` or `3*4=12 m^2`."""


def plain_notation(text: str) -> str:
    """Rewrite an equation or a system in the notation that the parser reads.

    `6÷2½` gives `6/(2+1/2)`, and `a+b=20, a-b=6` gives `a+b=20;a-b=6`. docs/equations.md lists all
    the notations.

    Raises:
        EquationError: If the text is ambiguous, or uses a notation that is not supported.
    """
    if _ALREADY_PLAIN.fullmatch(text):
        return text  # most data sets' equations are plain, and this parses them twice as fast
    if "\\" in text:
        text = _without_latex(text)
    text = _plain_signs(text)
    text = _EMPTY_BLANK.sub("?", text)
    text = _separate_arguments(text)
    text = _MIXED_NUMBER.sub(_mixed_number_as_sum, text)
    text = _DIGIT_GROUPS.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    text = _TIMES_AS_A_WORD.sub("*", text)
    text = _X_AFTER_NUMBER.sub(_times_or_unknown, text)
    return ";".join(_plain_equation(equation.strip(), text) for equation in _split_system(text))


def _plain_signs(text: str) -> str:
    """Replace Unicode signs with those that the parser knows, and drop currency signs."""
    if not text.isascii():
        # NFKC alone would turn 2³ into 23 and 1½ into 11/2.
        text = _SUPERSCRIPT.sub(r"^\g<0>", text)
        text = _FRACTION_CHARACTER.sub(
            lambda match: f"({'+'.join(filter(None, match.groups()))})", text
        )
        text = unicodedata.normalize("NFKC", text)
    currencies = {sign for sign in set(text) if unicodedata.category(sign) == "Sc"}
    if "¢" in currencies and len(currencies) > 1:
        raise EquationError("cents are mixed with a larger unit: write all amounts in one")
    return text.translate(_PLAIN_SIGNS).translate(dict.fromkeys(map(ord, currencies)))


def _outer_commas(text: str, start: int = 0) -> Iterator[int]:
    """Yield the positions of the commas from `start` on that are inside no further bracket."""
    depth = 0
    for mark in re.finditer(r"[,(\[{}\])]", text[start:]):
        if mark[0] != ",":
            depth += 1 if mark[0] in "([{" else -1
        elif depth == 0:
            yield start + mark.start()
        if depth < 0:
            return


def _separate_arguments(text: str) -> str:
    """Put a space after the commas of `gcd(120,180)`, so that they do not group thousands.

    A call that has such a space already, like `gcd(1,200, 90)`, is left alone.
    """
    for opening in reversed(list(re.finditer(r"(?i)(?:mod|gcd|gcf|hcf|lcm)\s*[(\[{]", text))):
        commas = list(_outer_commas(text, opening.end()))
        if not any(text.startswith(", ", place) for place in commas):
            for place in reversed(commas):
                text = f"{text[:place]}, {text[place + 1 :]}"
    return text


def _mixed_number_as_sum(match: re.Match[str]) -> str:
    """Rewrite `2 1/2` as `(2+1/2)`, unless the fraction is improper."""
    whole, top, bottom = match.groups()
    if int(top) >= int(bottom):
        return match[0]
    if len(top) == 3 and match[0].startswith(f"{whole} {top}"):
        raise EquationError(
            f"{match[0]} is ambiguous: write {whole}{top}/{bottom} or ({whole}+{top}/{bottom})"
        )
    return f"({whole}+{top}/{bottom})"


def _times_or_unknown(match: re.Match[str]) -> str:
    """Rewrite the "x" of `3x4` or `3x(4+1)` as `*`, unless `x4` or `x` is an unknown elsewhere."""
    letter, digits = match.groups()
    if digits:
        elsewhere = rf"(?:^|[-+*/^=;,(\[])\s*{letter}{digits}\b"
    else:  # a lone `x=` only names the result
        elsewhere = rf"[-+*/(\[]\s*{letter}\b|(?<![A-Za-z]){letter}\s*[-+*/^)\]]|\d{letter}\s*="
    return match[0] if re.search(elsewhere, match.string) else "*"


def _split_system(text: str) -> Iterator[str]:
    """Yield the equations of a system, which are separated by `;`, "and" or commas."""
    for part in re.split(r";|\sand\s", text):
        start = 0
        for place in _outer_commas(part):
            before, after = part[start:place], part[place + 1 :]
            if _comma_ends_equation(before, after):
                yield before
                start = place + 1
        yield part[start:]


def _comma_ends_equation(before: str, after: str) -> bool:
    """Tell whether the comma between two texts ends an equation, or only groups thousands."""
    if not (before[-1:].isdigit() and after[:1].isdigit()):
        return True
    groups_thousands = re.match(r"\d{3}(?!\d)", after) and not re.search(r"(?<![\d,])0$", before)
    next_side = re.match(r"((?:[^=,]|,\d{3})*)=", after)  # the "2a-b" of "a+b=20,2a-b=7"
    if "=" in before and next_side and _UNKNOWN.search(next_side[1]):
        if groups_thousands:
            raise EquationError("a comma is ambiguous: part equations with ';'")
        return True
    if groups_thousands:
        return False
    if re.search(r"=\s*-?\d+$", before) and next_side:  # "7+2=9,9*3=27"
        return True
    raise EquationError("not an equation: write decimals with a point, and part equations with ';'")


def _plain_equation(equation: str, system: str) -> str:
    """Rewrite the colons and divisions of one equation of `system`, and drop its result's unit."""
    if _REMAINDER.search(equation):
        raise EquationError("a quotient with a remainder is two answers: write floor() or mod()")
    if ":" in equation:
        equation = _without_colons(equation)
    if "=" in equation and (result := _RESULT_WITH_UNIT.fullmatch(equation)):
        word = re.escape(result["unit"].strip("() "))
        uses = re.findall(rf"(?<![A-Za-z]){word}(?![A-Za-z])", system)
        if len(uses) == 1:  # a word that is used again is an unknown, and not a unit
            equation = result["sum"]
    if equation.endswith("=") and not _UNKNOWN.search(equation):
        equation += "?"
    return _FRACTION_AS_DIVISOR.sub(r"/(\1)", equation).replace("÷", "/")


_CLOCK = re.compile(
    r"(?<![\w.:])([01]?\d|2[0-4]):([0-5]\d)(?:\s*([ap])\.?m\b\.?)?(?![\w:]|\.\d)", re.IGNORECASE
)
"""Matches `9:15` or `10:30 a.m.`. The groups are the hour, the minute, and the "a" or "p"."""


def _without_colons(equation: str) -> str:
    """Rewrite the colons of one equation.

    They make clock times (`10:30-9:15`), which become minutes since midnight, or a proportion
    (`x:6=10:4`), or else a division (`12:3`).
    """
    equation = equation.replace("::", "=")
    clocks = list(_CLOCK.finditer(equation))
    if clocks and len(clocks) == equation.count(":"):
        adds_or_subtracts = "+" in equation or "-" in equation
        has_sure_time = any(clock[3] or clock[2][0] == "0" for clock in clocks)  # 9:15am, 9:05
        if has_sure_time or (adds_or_subtracts and len(clocks) > 1):
            return _CLOCK.sub(_minutes_since_midnight, equation)
        if adds_or_subtracts:
            raise EquationError(
                f"{clocks[0][0]} is ambiguous: write a time with am or pm, and a division with '/'"
            )
    return _proportion_as_equations(equation) or equation.replace(":", "÷")


def _minutes_since_midnight(clock: re.Match[str]) -> str:
    hours = int(clock[1])
    if clock[3]:
        hours = hours % 12 + (12 if clock[3].lower() == "p" else 0)
    return str(60 * hours + int(clock[2]))


def _proportion_as_equations(equation: str) -> str | None:
    """Rewrite `2x:3=1/2:5` as `(2x)/(3)=(1/2)/(5)`. Anything but a proportion gives None."""
    sides = [side.split(":") for side in equation.split("=")]
    if len(sides) != 2 or len(sides[0]) != len(sides[1]):
        return None
    if not all(_has_balanced_brackets(term) for side in sides for term in side):
        return None
    pairs = zip(pairwise(sides[0]), pairwise(sides[1]), strict=True)
    return ";".join(f"({a})/({b})=({c})/({d})" for (a, b), (c, d) in pairs)


def _has_balanced_brackets(term: str) -> bool:
    return sum(map(term.count, "([{")) == sum(map(term.count, ")]}"))


_LATEX_COMMANDS = (
    dict.fromkeys(("times", "cdot", "ast"), "*")
    | dict.fromkeys(("frac", "dfrac", "tfrac"), r"\frac")
    | dict.fromkeys(("left", "right", "big", "Big", "displaystyle", "boxed"), "")
    | dict.fromkeys(("quad", "qquad", ",", ";", ":", " "), " ")
    | dict.fromkeys(("(", ")", "[", "]", "!", "$"), "")
    | dict.fromkeys(("square", "Box"), "□")
    | dict.fromkeys(("mod", "bmod"), " mod ")
    | {"div": "÷", "sqrt": "√", "gcd": " gcd", "lcm": " lcm", "approx": "=", "\\": ";"}
    | {"lceil": "⌈", "rceil": "⌉", "lfloor": "⌊", "rfloor": "⌋"}
    | {sign: sign for sign in "%{}_"}
)
_LATEX_REWRITES = [
    (r"\\(?:begin|end)\{(?:cases|aligned|align\*?|equation\*?)\}|&", ""),  # layout
    (r"\\(?:text|mathrm|operatorname)\s*\{([^{}]*)\}", r" \1"),  # \text{gcf}
    (r"\\(?:underline|boxed)\s*\{(?:\s|\\q?quad|\\ )*\}", "□"),  # \boxed{\quad}
    (r"(\\[dt]?frac)\s*(\d)\s*(\d)", r"\1{\2}{\3}"),  # \frac14
    (r"(?<=[A-Za-z])_\{(\w+)\}", r"_\1"),  # x_{1}
    (r"\{,\}", ","),  # 1{,}200
]
_LATEX_MIXED_NUMBER = re.compile(r"(?<![\w.])(\d+)\s*\\frac\s*\{(\d+)\}\s*\{(\d+)\}")
r"""Matches `2\frac{1}{2}`."""


def _without_latex(text: str) -> str:
    r"""Rewrite simple LaTeX in plain notation. `\frac` can nest, so it is left to the parser."""
    if re.search(r"\\sqrt\s*\[", text):
        raise EquationError(r"not an equation: write \sqrt[3]{8} as 8^(1/3)")
    for pattern, plain in _LATEX_REWRITES:
        text = re.sub(pattern, plain, text)
    text = re.sub(r"\\([A-Za-z]+|.)", _plain_command, text)
    return _LATEX_MIXED_NUMBER.sub(_mixed_number_as_sum, text)


def _plain_command(match: re.Match[str]) -> str:
    """Give the plain notation for a matched LaTeX command, or raise if it is not known."""
    if match[1] not in _LATEX_COMMANDS:
        raise EquationError(f"not an equation: the LaTeX command {match[0]} is not known")
    return _LATEX_COMMANDS[match[1]]

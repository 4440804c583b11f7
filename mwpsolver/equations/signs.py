"""Rewriting the signs and numbers of an equation in plain characters.

The rules for Unicode come first, and then those for LaTeX.
"""

import re
import unicodedata

from mwpsolver.equations.recurring import without_recurring_decimals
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
    | {"⌈": " ceil(", "⌊": " floor(", "⌉": ")", "⌋": ")"}
    | {"∶": ":", "∷": "::", "≈": "=", "、": ",", "。": ";", "◯": "○", "°": ""}
)
_TEMPERATURES = {"°C": " celsius", "℃": " celsius", "°F": " fahrenheit", "℉": " fahrenheit"}
_SUPERSCRIPT = re.compile("[⁻⁺]?[⁰¹²³⁴-⁹ⁿⁱˣʸᵃᵇᵏᵐ][⁻⁺⁰¹²³⁴-⁹ⁿⁱˣʸᵃᵇᵏᵐ]*")
_FRACTION_CHARACTER = re.compile(r"(?:(\d+) ?)?([¼-¾⅐-⅞])")
"""Matches `½` or `2½`."""
_EMPTY_BLANK = re.compile(r"\(\s*\)|\[\s*\]|(?<![A-Za-z_0-9])_+(?![A-Za-z_0-9])|\?+")
"""Matches `( )`, `[]`, `___` or `??`."""
_MIXED_NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*)(?: +| and |又)([1-9]\d*)/(\d+)(?!\.?\d)")
"""Matches `2 1/2`, `2 and 1/2` or `2又1/2`."""
_NEXT_STEP = re.compile(r"[→⇒⟶⟹⇨➔➜➝]|(?:--?|==?)>|(?<=[\s,;])(?:so|then)\s(?![-+*/^=])")
"""Matches the arrow or the word that leads from one step to the next."""


def plain_signs(text: str) -> str:
    """Rewrite LaTeX, Unicode signs, blanks, arrows, mixed numbers and recurring decimals.

    `6×2½ → □` gives `6*(2+1/2) ; □`. The `=` that opens a spreadsheet's formula is dropped.

    Args:
        text: An equation or a system, as it was written.

    Raises:
        EquationError: If a number is ambiguous, or a LaTeX command is not known.
    """
    if "\\" in text:
        text = without_latex(text)
    if not text.isascii():
        # NFKC alone would turn 2³ into 23 and 1½ into 11/2.
        text = re.sub("°[CF]\\b|[℃℉]", lambda sign: _TEMPERATURES[sign[0]], text)
        if based := re.search(r"\d+[₀-₉]+", text):
            raise EquationError(f"not an equation: {based[0]} is in another base")
        text = _SUPERSCRIPT.sub(_as_power, text)
        text = _FRACTION_CHARACTER.sub(
            lambda match: f"({'+'.join(filter(None, match.groups()))})", text
        )
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS)
    text = _NEXT_STEP.sub(";", text.replace("\n", ";")).strip().removeprefix("=")
    text = _EMPTY_BLANK.sub("?", without_recurring_decimals(text))
    return _MIXED_NUMBER.sub(_mixed_number_as_sum, text)


def _as_power(exponent: re.Match[str]) -> str:
    is_number = exponent[0].removeprefix("⁻").isdigit()
    return f"^{exponent[0]}" if is_number else f"^({exponent[0]})"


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
    | dict.fromkeys(("to", "rightarrow", "Rightarrow", "Longrightarrow", "implies"), "→")
    | dict.fromkeys(("dots", "ldots", "cdots"), "...")
    | dict.fromkeys(("vert", "lvert", "rvert"), "|")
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


def without_latex(text: str) -> str:
    r"""Rewrite simple LaTeX in plain notation. `\frac` can nest, so it is left to the parser."""
    if re.search(r"\\sqrt\s*\[", text):
        raise EquationError(r"not an equation: write \sqrt[3]{8} as 8^(1/3)")
    for pattern, plain in _LATEX_REWRITES:
        text = re.sub(pattern, plain, text)
    text = without_recurring_decimals(text)
    text = re.sub(r"\\([A-Za-z]+|.)", _plain_command, text)
    return _LATEX_MIXED_NUMBER.sub(_mixed_number_as_sum, text)


def _plain_command(match: re.Match[str]) -> str:
    """Give the plain notation for a matched LaTeX command, or raise if it is not known."""
    if match[1] not in _LATEX_COMMANDS:
        raise EquationError(f"not an equation: the LaTeX command {match[0]} is not known")
    return _LATEX_COMMANDS[match[1]]

"""Rewriting the operators and separators of an equation into those that the parser reads.

The general rules come first, and then those for colons.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from mwpsolver.equations.signs import BLANKS
from mwpsolver.support.errors import EquationError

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
_BRACKET_BEFORE_NUMBER = re.compile(r"\)(?=[1-9]|0\.)")
"""Matches the ")" of the product `(7)3`."""
_REMAINDER = re.compile(r"=\s*\d+\s*(?:r|rem|remainder|余|\.{3,}|\*{3,})\s*\d+\s*$", re.IGNORECASE)
"""Matches the end of `17/5=3 R 2` or `17÷5=3……2`."""
_UNKNOWN = re.compile(rf"(?<![A-Za-z\\])[A-Za-z_]\w*\b(?!\()|[{BLANKS}]")
"""Matches a blank, or a name that is not a function call."""


def plain_notation(text: str) -> str:
    """Rewrite an equation or a system in the notation that the parser reads.

    `3 x 4 ÷ 2` gives `3*4 / 2`, and `a+b=20, a-b=6` gives `a+b=20;a-b=6`.

    Args:
        text: The equation, after `plain_signs` and `without_units`.

    Raises:
        EquationError: If the text is ambiguous, or uses a notation that is not supported.
    """
    text = _separate_arguments(text)
    text = _DIGIT_GROUPS.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    text = _TIMES_AS_A_WORD.sub("*", text)
    text = _X_AFTER_NUMBER.sub(_times_or_unknown, text)
    text = _BRACKET_BEFORE_NUMBER.sub(")*", text)
    return ";".join(_plain_equation(equation.strip()) for equation in _split_system(text))


def outer_commas(text: str, start: int = 0) -> Iterator[int]:
    """Yield the positions of the commas of `text`, from `start` on, outside any further bracket."""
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
        commas = list(outer_commas(text, opening.end()))
        if not any(text.startswith(", ", place) for place in commas):
            for place in reversed(commas):
                text = f"{text[:place]}, {text[place + 1 :]}"
    return text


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
        for place in outer_commas(part):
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


def _plain_equation(equation: str) -> str:
    """Rewrite the colons and divisions of one equation, and complete a closing `=` with a blank."""
    if _REMAINDER.search(equation):
        raise EquationError("a quotient with a remainder is two answers: write floor() or mod()")
    if ":" in equation:
        equation = _without_colons(equation)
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

r"""Simple LaTeX as plain notation. Only `\frac` is left for the parser, since it nests."""

import re

from mwpsolver.support.errors import EquationError

_COMMANDS = (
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
_REWRITES = [
    (r"\\(?:begin|end)\{(?:cases|aligned|align\*?|equation\*?)\}|&", ""),
    (r"\\(?:text|mathrm|operatorname)\s*\{([^{}]*)\}", r" \1"),
    (r"\\(?:underline|boxed)\s*\{(?:\s|\\q?quad|\\ )*\}", "□"),
    (r"(\\[dt]?frac)\s*(\d)\s*(\d)", r"\1{\2}{\3}"),
    (r"(?<=[A-Za-z])_\{(\w+)\}", r"_\1"),
    (r"\{,\}", ","),
]
_MIXED_NUMBER = re.compile(r"(?<![\w.])(\d+)\s*\\frac\s*\{(\d+)\}\s*\{(\d+)\}")


def without_latex(text: str) -> str:
    if re.search(r"\\sqrt\s*\[", text):
        raise EquationError(r"not an equation: write \sqrt[3]{8} as 8^(1/3)")
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    return _MIXED_NUMBER.sub(_mixed_number, re.sub(r"\\([A-Za-z]+|.)", _command, text))


def _command(match: re.Match[str]) -> str:
    if match[1] not in _COMMANDS:
        raise EquationError(f"not an equation: the LaTeX command {match[0]} is not known")
    return _COMMANDS[match[1]]


def _mixed_number(match: re.Match[str]) -> str:
    whole, top, bottom = match.groups()
    return f"({whole}+{top}/{bottom})" if int(top) < int(bottom) else match[0]

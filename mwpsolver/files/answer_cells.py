"""The answer in a cell: a number, a sum, the end of a worked solution, or a choice's letter."""

import re
from typing import Any

from mwpsolver.equations.parser import parse
from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import Node
from mwpsolver.files.columns import how_to_name
from mwpsolver.problems.answers import Answer, parse_answer
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, ProblemError

_MARKER = re.compile(
    r"####|^A:|\banswer(?:\s+is\b\s*:?|\**\s*[:=])|答案\s*(?:[是为]\s*[:：]?|[:：])",
    re.IGNORECASE | re.MULTILINE,
)
_BOXED = re.compile(r"\\(?:boxed|fbox)\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
_CHOICE_LABEL = r"\(?([A-Ha-h]) ?[).:、．]\s*"
_ARITHMETIC = re.compile(r"(?:[xX]\s*=)?[-+*/×÷^−=\d.\s()\[\]%]+")
_OPERATION = re.compile(r"[\d)\]%]\s*[-+*×÷^−]")
_IN_BRACKETS = re.compile(r"[$£€¥]?\s*\([$£€¥]?\s*([\d.,]+)\s*\)")
_GROUPING = "[ '’\u00a0\u202f]"
_COMMA_DECIMAL = re.compile(r"\D*(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?\D*")
_POINT_DECIMAL = re.compile(r"\D*(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?\D*")


def final_answer(written: str) -> str:
    """What a worked solution marks as its answer. Several lines without a mark are a list."""
    markers = list(_MARKER.finditer(written))
    boxed = list(dict.fromkeys(_BOXED.findall(written)))
    if markers:
        rest = written[markers[-1].end() :].strip()
        boxed = list(dict.fromkeys(_BOXED.findall(rest))) or (
            [] if re.search(r"\d", rest) else boxed
        )
        if not boxed:
            return re.split(r"(?<!\bRs)\.(?:\s|$)|[。\r\n]", rest.replace("**", ""))[0].strip()
    if len(boxed) > 1:
        raise ProblemError("the answer has several boxed values; end it with '#### 78; 62'")
    if not boxed and len(written) > limits.NUMBER_DIGITS:
        raise ProblemError("the answer is too long for a number; end a worked one with '#### 18'")
    return boxed[0] if boxed else "; ".join(filter(str.strip, written.splitlines()))


def chosen_answer(written: str, choices: Any) -> str:
    """The choice that a letter names. A number may be a choice's place, and is then refused."""
    if isinstance(choices, dict) and isinstance(choices.get("text"), list):
        choices = choices["text"]
    if isinstance(choices, dict):
        by_letter = {letter.upper(): str(choice) for letter, choice in choices.items()}
    elif isinstance(choices, list):
        unlabelled = (re.sub(f"^{_CHOICE_LABEL}", "", str(choice)) for choice in choices)
        by_letter = dict(zip("ABCDEFGH", unlabelled, strict=False))
    else:
        _, *pieces = re.split(rf"(?:^|[\s,;'\"]+){_CHOICE_LABEL}", str(choices).strip("[]'\""))
        by_letter = dict(zip(map(str.upper, pieces[::2]), pieces[1::2], strict=True))
    if (letter := written.strip("(). ").upper()) in by_letter:
        return by_letter[letter].strip()
    if len(written) == 1 and written.isdecimal() and int(written) <= len(by_letter):
        raise ProblemError(
            f"the answer {written} may be the place of a choice; give its letter, or if it is the "
            f"value, leave the choices out with {how_to_name('choices', '')}"
        )
    return re.sub(f"^{_CHOICE_LABEL}", "", written)


def sum_in(written: str, answer: Answer) -> Node | None:
    """An answer such as `90-26` is also its equation; a fraction is not."""
    if not (_ARITHMETIC.fullmatch(written) and _OPERATION.search(written)):
        return None
    try:
        equation = parse(written)
    except EquationError:
        return None
    return equation if answer.matches(try_solve(equation)) else None


def number_in(
    written: str, equation: Node | None, delimiter: str | None, decimal: str | None
) -> Answer:
    if bracketed := _IN_BRACKETS.fullmatch(written):
        for sign in ("", "-"):
            reading = number_in(sign + bracketed[1], equation, delimiter, decimal)
            if equation and reading.matches(try_solve(equation)):
                return reading
        raise ProblemError(f"the answer {written!r} may be negative; write it without brackets")
    text = re.sub(rf"(?<=\d){_GROUPING}(?=\d{{3}}(?![\d/]))", "", written)
    if not _COMMA_DECIMAL.fullmatch(text) or decimal == "point" or not re.search(r"\d[.,]\d", text):
        return parse_answer(text)
    with_comma = parse_answer(text.replace(".", "").replace(",", "."))
    if decimal == "comma":
        return with_comma
    # "1,200" and "1.200" read both ways, and "3,5" may be two answers.
    grouped = _POINT_DECIMAL.fullmatch(text)
    with_point = parse_answer(text if grouped else text.replace(",", ";"))
    solution = try_solve(equation) if equation else ()
    for reading in (with_point, with_comma):
        if reading.matches(solution):
            return reading
    if grouped and delimiter != ";":
        return with_point
    if not grouped and (delimiter in (";", "\t") or len(solution) == 1):
        return with_comma
    raise ProblemError(
        f"the answer {written!r} is ambiguous: name the decimal mark, point or comma, with "
        "data.decimal= or --decimal; write several answers as '3; 5'"
    )

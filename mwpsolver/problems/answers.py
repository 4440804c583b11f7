"""Labelled answers, and when a prediction counts as one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from mwpsolver.equations.solver import solve_equations
from mwpsolver.equations.tree import decimal_places
from mwpsolver.problems.languages.chinese import numerals as chinese
from mwpsolver.problems.languages.english import answers as english
from mwpsolver.problems.numeral import CURRENCY
from mwpsolver.problems.numerals import find_numerals
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, ProblemError

_RELATIVE_TOLERANCE = Fraction(1, 10_000)
_LARGEST_TOLERANCE = Fraction(1, 200)
_DECIMAL = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?", re.ASCII)
_SEPARATOR = re.compile(rf"(?:[;；，]|,\s(?!0\d\d)|{english.SEPARATOR})(?![^()]*\))")
_LATEX_WRAPPER = re.compile(r"\$\$?([^$]+)\$\$?|\\[(\[](.+)\\[)\]]|\\(?:boxed|fbox)\{(.+)\}")
_LATEX_TEXT = re.compile(r"\\(?:text|textbf|mathrm|mbox)\{([^{}]*)\}")
# What may stand around the number: "x = $3.50", "12 apples", "9 (apples)", "5 m^2".
_NAME = re.compile(r"[^\W\d]\w*\s*=\s*")
_LEAD = re.compile(rf"(?:{english.CURRENCY_CODE})?[\s(+{CURRENCY}]*")
_LETTER = r"[^\W\d_²³¹⁰-⁹¼-¾⅐-⅞π]"
_UNIT_PART = rf"{_LETTER}(?:[²³]|(?:\^|\*\*)\{{?[23]\}}?|(?<=[mtn])[23])?|[{CURRENCY}¢°℃℉\s./。]"
_UNIT = re.compile(rf"\)?(?!\.\w|\s*/\s*[a-z]\Z)(?:{_UNIT_PART}|(?<={_LETTER})[-'’])*")
_BRACKETED_UNIT = re.compile(
    rf"(?<=\S)\s*[(（](?![a-z][)）](?<![mgshl].))(?:{_UNIT_PART}|[-'’%,])+[)）]\Z"
)
_OPERATOR = re.compile(r"[-+*/^×÷=²³]|[a-z]\(")
_AMBIGUOUS = {
    "in accounts, brackets mean a negative number": re.compile(
        rf"[{CURRENCY}]?\(\s*[{CURRENCY}]?[\d,.]+%?\s*\)"
    ),
    "it looks like a date": re.compile(
        r"\d+/\d+/\d+|\d{4}-\d\d?-\d\d?(?:[ T].*)?|\d\d?-\d\d?-\d{4}"
    ),
    "it may be a mixed number or a difference": re.compile(r"\d+-(?P<low>\d+)/(?P<high>\d+)"),
    "it may be a range or a difference": re.compile(r"(?P<low>\d+)\s?[-–]\s?(?P<high>\d+)"),
}


@dataclass(frozen=True, slots=True)
class Label:
    value: Fraction
    places: int = 0
    """Decimal places as written; 0 for a whole number or a fraction."""

    def accepts(self, predicted: Fraction) -> bool:
        if predicted == self.value:
            return True
        if abs(int(predicted) - int(self.value)) > 1:  # far off; fractions are slow to subtract
            return False
        tolerance = min(abs(self.value) * _RELATIVE_TOLERANCE, _LARGEST_TOLERANCE)
        if abs(predicted - self.value) <= tolerance:
            return True
        # 0.33 stands for 1/3, whose decimals never end, but 0.25 does not stand for 0.254.
        rounded = self.places >= 2 and round(predicted, self.places) == self.value != 0
        return rounded and decimal_places(predicted) is None


@dataclass(frozen=True, slots=True)
class Answer:
    """One label for each unknown, in any order."""

    labels: tuple[Label, ...]

    @classmethod
    def exactly(cls, values: Sequence[Fraction]) -> "Answer":
        return cls(tuple(map(Label, values)))

    @property
    def values(self) -> tuple[Fraction, ...]:
        return tuple(label.value for label in self.labels)

    def matches(self, predicted: Sequence[Fraction]) -> bool:
        if len(predicted) != len(self.labels):
            return False
        labels = sorted(self.labels, key=lambda label: label.value)
        return all(map(Label.accepts, labels, sorted(predicted)))


def parse_answer(written: object) -> Answer:
    """Read a number, a text such as `3/4 cup`, `25%`, `90-26` or `78; 62`, or a list of these.

    Raises `ProblemError` rather than take the leading digits of `2π` or `5M` for the answer.
    """
    parts = written if isinstance(written, list | tuple) else [written]
    if isinstance(written, str):
        parts = _parts(_without_latex(written.strip()).removeprefix("[").removesuffix("]"))
    if not parts:
        raise ProblemError("the answer is empty")
    return Answer(tuple(_label(str(part).strip().strip("'\"")) for part in parts))


def _parts(text: str) -> list[str]:
    if len(text) > limits.TEXT_CHARACTERS or english.TWO_UNITS.search(text):
        return [text]
    parts = _SEPARATOR.split(text)
    # The comma of "four thousand, two hundred" parts nothing.
    return [text] if len(parts) > 1 and len(find_numerals(text)) == 1 else parts


def _without_latex(text: str) -> str:
    if wrapped := _LATEX_WRAPPER.fullmatch(text.replace(r"\$", "¤")):
        text = next(filter(None, wrapped.groups())).replace("¤", "$").strip()
        return _without_latex(text) if len(text) <= limits.NUMBER_DIGITS else text
    text = re.sub(r"\^\{?\\circ\}?", "°", _LATEX_TEXT.sub(r" \1", text))
    return text.replace(r"\$", "$").replace("\\ ", " ").strip()


def _label(text: str) -> Label:
    if len(text) > limits.NUMBER_DIGITS:
        raise ProblemError(f"the answer is too long: over {limits.NUMBER_DIGITS} characters")
    if _DECIMAL.fullmatch(text):
        return Label(Fraction(text), _places(text, Fraction(text)))
    bare = _BRACKETED_UNIT.sub("", _without_latex(text))
    if name := _NAME.match(bare):
        bare = bare[name.end() :]
    for reason, pattern in _AMBIGUOUS.items():
        match = pattern.fullmatch(bare)
        if match and (not match.groupdict() or int(match["low"]) < int(match["high"])):
            raise ProblemError(f"the answer {text!r} is not a number for certain: {reason}")
    if label := _number(bare) or _expression(bare):
        return label
    raise ProblemError(f"the answer {text!r} is not a number")


def _number(text: str) -> Label | None:
    if (value := chinese.read_alone(text)) is not None:
        return Label(value)
    plain = re.sub(r"\((\d+)\)", r"\1", text) if "/" in text else text
    numerals = find_numerals(plain)
    if len(numerals) != 1:
        return None
    start, end, value, form, _ = numerals[0]
    unit = plain[end:]
    if form == "clock" or not _LEAD.fullmatch(plain[:start]) or not _UNIT.fullmatch(unit):
        return None
    if english.CHANGES_VALUE.search(unit) or chinese.CHANGES_VALUE.search(unit):
        return None
    return Label(value, 0 if form == "fraction" else _places(plain, value))


def _expression(text: str) -> Label | None:
    """The value of `90-26`, or of `90-26=64` if that is true."""
    if not _OPERATOR.search(text):
        return None
    try:
        values = {solve_equations(side) for side in text.split("=")}
    except EquationError:
        return None
    return Label(values.pop()[0]) if len(values) == 1 else None


def _places(text: str, value: Fraction) -> int:
    """3.10 is rounded to two places, but 3.00 is the whole number."""
    written = re.search(r"\.(\d+)", text)
    needed = decimal_places(value) or 0
    return max(needed, len(written[1])) if needed and written else needed

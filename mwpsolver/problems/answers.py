"""Labelled answers, and when a prediction counts as one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from mwpsolver import limits
from mwpsolver.equations.tree import decimal_places
from mwpsolver.errors import ProblemError
from mwpsolver.problems.numerals import find_numerals

_RELATIVE_TOLERANCE = Fraction(1, 10_000)
_LARGEST_TOLERANCE = Fraction(1, 200)
_DECIMAL = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?", re.ASCII)
_SEPARATOR = re.compile(r";|,\s|\sand\s(?=[-$\d])(?!\d+/)")
# What may stand around the number: "x = $3.50", "12 apples", "(4)".
_LEAD = re.compile(r"(?:[^\W\d]\w*\s*=)?[\s(+$£€¥￥]*")
_UNIT = re.compile(r"[\s)]*(?:[$£€¥￥°]|[^\W\d_]|[\s./²³])*")
_MULTIPLIER = re.compile(r"\s*(?:dozens?\b|[kK]\b|[万亿]|[百千](?![米克]))")


@dataclass(frozen=True, slots=True)
class Label:
    value: Fraction
    places: int = 0
    """Decimal places as written; 0 for a whole number or a fraction."""

    def accepts(self, predicted: Fraction) -> bool:
        if predicted == self.value:
            return True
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
    """Read a number, a text such as `2((1)/(3))`, `25%` or `78; 62`, or a list of these."""
    if isinstance(written, str):
        written = _SEPARATOR.split(written.strip().removeprefix("[").removesuffix("]"))
    parts = written if isinstance(written, list | tuple) else [written]
    if not parts:
        raise ProblemError("the answer is empty")
    return Answer(tuple(_label(str(part).strip().strip("'\"")) for part in parts))


def _label(text: str) -> Label:
    if len(text) > limits.NUMBER_DIGITS:
        raise ProblemError(f"the answer is too long: over {limits.NUMBER_DIGITS} characters")
    if _DECIMAL.fullmatch(text):
        return Label(Fraction(text), _places(text, Fraction(text)))
    plain = re.sub(r"\((\d+)\)", r"\1", text) if "/" in text else text
    numerals = find_numerals(plain)
    if len(numerals) == 1:
        start, end, value, form, _ = numerals[0]
        unit = _UNIT.fullmatch(plain[end:]) and not _MULTIPLIER.match(plain[end:])
        if _LEAD.fullmatch(plain[:start]) and unit:
            return Label(value, 0 if form == "fraction" else _places(plain, value))
    raise ProblemError(f"the answer {text!r} is not a number")


def _places(text: str, value: Fraction) -> int:
    """3.10 is rounded to two places, but 3.00 is the whole number."""
    written = re.search(r"\.(\d+)", text)
    needed = decimal_places(value) or 0
    return max(needed, len(written[1])) if needed and written else needed

"""Reading gold answers, and deciding whether a prediction matches one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from mwpsolver.equations.printer import format_number
from mwpsolver.equations.solver import solve_equations
from mwpsolver.equations.tree import decimal_places
from mwpsolver.problems.digits import CURRENCY
from mwpsolver.problems.languages import chinese
from mwpsolver.problems.tokens import find_numerals
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, ProblemError

_RELATIVE_TOLERANCE = Fraction(1, 10_000)
_LARGEST_TOLERANCE = Fraction(1, 200)

NO_ANSWER_WORDS = (
    r"unanswerable|unsolvable|not (?:answerable|solvable)|no[ _-](?:answer|solution)"
    r"|(?:can ?not|can['’]t) be (?:determined|answered|solved|calculated)"
    r"|(?:not enough|insufficient) (?:information|info|data)"
    r"|impossible to (?:determine|tell|answer|solve)|无解|无法(?:确定|回答|计算|求解)|条件不足"
)
"""A pattern for the words which say that a problem has no answer."""
_NO_ANSWER = re.compile(
    rf"\W*(?:(?:it|this|the \w+|there) (?:is |has )?)?(?:{NO_ANSWER_WORDS})"
    r"(?: exists|(?<!no answer) (?:given|provided|from|with|to)\b[a-z ]*)?\W*",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"none|null|nil|nan|n/?a|unknown|not known|[-–—?]+", re.IGNORECASE)
"""Matches what may stand for a forgotten answer, or for zero, as well as for no answer."""

_CURRENCY_CODE = r"Rs\.?|USD|EUR|GBP|INR|US(?=\$)"
_AND = r"\sand\s(?=[-$\d])(?!\d+/)"  # in "7 and 3", but not in "3 and 1/2"
_CHANGES_VALUE = re.compile(
    r"\A\s*(?:[kKMB]|[mbt]n|mil|mln|bil)\b(?![/-])|\A\s*[abeijnxyzT]\.?\Z"
    r"|(?i:\A\s*(?:dozens?|doz|gross|grand|tens|quarters?|halves|third|[a-z]*(?:[fnx]|ur|gh|ie)ths?"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|(?:jan|febr)uary|march|april|june|july"
    r"|august|october|(?:sept|nov|dec)ember)\b(?<!month)(?<!months)(?<!lengths))"
    r"|(?i:\b(?:pi|sqrt|root|factorial|repeating|recurring|remainder|or|not)\b)"
    r"|(?i:\A\s*(?:squared|cubed)\b)"
)
"""Matches a suffix that cannot be dropped like a unit: "5M", "2x", "2 dozen", "5 or more"."""
_TWO_UNITS = re.compile(
    r"(?i)\b(?:hours?|hrs?|minutes?|years?|weeks?|feet|foot|ft|pounds?|lbs?|dollars?)(?:,| and) \d+"
    r" ?(?:min(?:ute)?|sec(?:ond)?|month|day|inch(?:e)?|in|ounce|oz|cent|pence)s?\b"
)
"""Matches one amount in two units, "2 hours and 30 minutes", which is not two answers."""

_DECIMAL = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?", re.ASCII)
_SEPARATOR = re.compile(rf"(?:[;；，]|,\s(?!0\d\d)|{_AND})(?![^()]*\))")
"""Matches the ";", ", " or " and " between two values, outside brackets."""
_LATEX_WRAPPER = re.compile(r"\$\$?([^$]+)\$\$?|\\[(\[](.+)\\[)\]]|\\(?:boxed|fbox)\{(.+)\}")
r"""Matches "$7$", "\(7\)" or "\boxed{7}"."""
_LATEX_FONT = re.compile(  # \text{ cm}, \mathbf{7} or {\bf 7}
    r"(?:\\(?:text(?:bf|it|rm)?|math(?:bf|it|rm|sf)|mbox|bm|boldsymbol|underline)\s*\{|\{\\bf\b)"
    r"((?:[^{}]|\{[^{}]*\})*+)\}"
)
_LATEX_LAYOUT = re.compile(r"\\(?:left|right|displaystyle)\b|\\!|(?<=\d)\\,(?=\d{3})")
_LIST = re.compile(  # "(19, 11)", "[19,11]" or "(x, y) = (19, 11)"
    r"(?:\([a-z](?:, ?[a-z])+\) ?= ?)?(?:[(（](.+)[)）]|\[(.+)\]|\\?\{(.+?)\\?\})", re.DOTALL
)
_THOUSANDS = re.compile(r"\d,(?:\d\d,)*\d{3}(?!\d)")
_NAME = re.compile(r"[^\W\d]\w*\s*=\s*")  # the "x = " of "x = 7"
_PREFIX = re.compile(rf"(?:{_CURRENCY_CODE})?[\s(+{CURRENCY}]*")  # "$" or "Rs. "
_LETTER = r"[^\W\d_²³¹⁰-⁹¼-¾⅐-⅞π]"
_UNIT_PART = rf"{_LETTER}(?:[²³]|(?:\^|\*\*)\{{?[23]\}}?|(?<=[mtn])[23])?|[{CURRENCY}¢°℃℉\s./。]"
"""Matches a letter with any exponent ("m^2", "m²"), or a sign that a unit may hold."""
_UNIT = re.compile(rf"\)?(?!\.\w|\s*/\s*[a-z]\Z)(?:{_UNIT_PART}|(?<={_LETTER})[-'’])*")
"""Matches what follows the number in "12 apples", "5 m^2" or "12 T-shirts", but not in "3/x"."""
_BRACKETED_UNIT = re.compile(
    rf"(?<=\S)\s*[(（](?![a-z][)）](?<![mgshl].))(?:{_UNIT_PART}|[-'’%,])+[)）]\Z"
)
"""Matches what follows the number in "9 (apples)" or "9 (m)", but not in "2(x)"."""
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
"""Maps each reason for refusing an answer to its pattern: "(5)", "3/4/2026", "1-1/3", "10-15".

A pattern with the groups `low` and `high` only counts where `low` is the smaller.
"""


@dataclass(frozen=True, slots=True)
class Label:
    """The gold value of one unknown.

    Attributes:
        value: The value as the data gives it, which may be rounded.
        places: Its decimal places as written; 0 for a whole number or a fraction.
        is_percent: Whether it is written as a percentage. `25%` has the value 1/4.
        period: For a time of day, the minutes after which a clock shows it again. Otherwise 0.
    """

    value: Fraction
    places: int = 0
    # The checksums of data sets hash a label's `repr`, so these stay out of it.
    is_percent: bool = field(default=False, repr=False)
    period: int = field(default=0, repr=False)

    @property
    def figure(self) -> Fraction:
        """The number as it is written: 25 for `25%`, and otherwise the value."""
        return self.value * 100 if self.is_percent else self.value

    def to_text(self) -> str:
        """Write the label, with the trailing zeros of `3.30` that say how far it was rounded."""
        whole, point, decimals = format_number(self.figure).partition(".")
        if self.places > (decimal_places(self.value) or 0):
            point, decimals = ".", decimals.ljust(self.places, "0")
        return whole + point + decimals + ("%" if self.is_percent else "")

    def accepts(self, predicted: Fraction) -> bool:
        """Tell whether a predicted value counts as this one.

        It must be within 0.01% and within 0.005 of the label. A label with two decimal places or
        more also accepts a value whose decimals never end, if that rounds to it. A percentage
        also accepts its figure: `25%` is 1/4 or 25. A time of day accepts that time on any day.
        """
        if self.period:
            return (predicted - self.value) % self.period == 0
        return self._is_near(predicted) or (self.is_percent and self._is_near(predicted / 100))

    def _is_near(self, predicted: Fraction) -> bool:
        (a, b), (c, d) = predicted.as_integer_ratio(), self.value.as_integer_ratio()
        if abs(a // b - c // d) > 1:  # far off; fractions are slow to subtract
            return False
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
    """The gold answer of a problem, with one label for each unknown, in any order.

    An answer without labels says that the problem cannot be answered.
    """

    labels: tuple[Label, ...]

    @classmethod
    def exactly(cls, values: Sequence[Fraction]) -> "Answer":
        """Make an answer from exact values, which are not roundings of others."""
        return cls(tuple(map(Label, values)))

    @property
    def values(self) -> tuple[Fraction, ...]:
        """The value of each label."""
        return tuple(label.value for label in self.labels)

    @property
    def has_percent(self) -> bool:
        """This is true if any label is written as a percentage."""
        return any(label.is_percent for label in self.labels)

    def without_percent(self) -> "Answer":
        """Copy the answer with plain values for its percentages, so that `25%` is only 1/4."""
        return Answer(tuple(replace(label, is_percent=False) for label in self.labels))

    def to_text(self) -> str:
        """Write the answer as `parse_answer` reads it: `78; 62`, `25%` or `unanswerable`."""
        return "; ".join(label.to_text() for label in self.labels) or "unanswerable"

    def matches(self, predicted: Sequence[Fraction]) -> bool:
        """Tell whether the predicted values are this answer, in whatever order."""
        if len(predicted) != len(self.labels):
            return False
        if len(predicted) == 1:
            return self.labels[0].accepts(predicted[0])
        ascending = sorted(predicted)
        labels = sorted(self.labels, key=lambda label: label.value)
        if all(map(Label.accepts, labels, ascending)):
            return True
        labels.sort(key=lambda label: label.figure)  # 25% comes after 10 if it stands for 25
        return all(map(Label.accepts, labels, ascending))


def parse_answer(written: object) -> Answer:
    """Read a gold answer as a data set or a user wrote it.

    Args:
        written: A number, a text such as `3/4 cup`, `25%`, `90-26` or `78; 62`, or a list of these
            with one for each unknown. Words such as `unanswerable` give an answer without labels.

    Raises:
        ProblemError: If it is not clearly a number. `2π` and `5M` are refused, and never cut down
            to their leading digits.
    """
    if isinstance(written, str):
        text = _without_latex(written.strip())
        if re.fullmatch(r"\[\s*\]", text):
            return Answer(())
        if re.fullmatch(r"\[[-\d.,\[\]]+\]", text) and _THOUSANDS.search(text):
            advice = "write several as '100; 200', and one without brackets"
            raise ProblemError(f"the answer {text!r} may be one number or several; {advice}")
        parts: Sequence[object] = _split_list(text) or _split_values(text.strip("[]"))
    else:
        parts = _flattened(written)
    if not parts:
        raise ProblemError("the answer is empty")
    if len(parts) == 1 and _says_no_answer(str(parts[0])):
        return Answer(())
    return Answer(tuple(_parse_label(str(part).strip().strip("'\"")) for part in parts))


def _says_no_answer(text: str) -> bool:
    return len(text) <= limits.NUMBER_DIGITS and bool(_NO_ANSWER.fullmatch(text))


def _flattened(written: object) -> Sequence[object]:
    """List the values of `7`, `[19, 11]`, `[[19, 11]]` or `[[19], [11]]`.

    Several lists of several values are alternatives, and are left for the caller to refuse.
    """
    while isinstance(written, list | tuple) and len(written) == 1:
        written = written[0]
    if not isinstance(written, list | tuple):
        return [written]
    if any(isinstance(part, list | tuple) and len(part) != 1 for part in written):
        raise ProblemError("the answer has several lists; give one value for each unknown")
    return [part[0] if isinstance(part, list | tuple) else part for part in written]


def _split_list(text: str) -> list[str]:
    """Split a list in brackets into its values. `(5)`, `(1,200)` and other texts give none."""
    listed = _LIST.fullmatch(text) if len(text) <= limits.TEXT_CHARACTERS else None
    inner = next(filter(None, listed.groups())).strip() if listed else ""
    if re.match(r"[^(]*\)|[^[]*\]", inner):  # the brackets of "(1/2), (3/4)" are not one pair
        return []
    if inner.startswith(("[", "(")) and (nested := _split_list(inner)):
        return nested
    if "],[" in inner.replace(" ", ""):
        inner = re.sub(r"\[([^],]+)\]", r"\1", inner)
    if not _THOUSANDS.search(inner):
        inner = re.sub(r"(?<!\{),\s*", ", ", inner)
    parts = _split_values(inner)
    return [part for part in parts if part.strip()] if len(parts) > 1 else []


def _split_values(text: str) -> list[str]:
    """Split an answer such as `78; 62` into the texts of its values."""
    if len(text) > limits.TEXT_CHARACTERS or _TWO_UNITS.search(text):
        return [text]
    parts = _SEPARATOR.split(text)
    # The comma of "four thousand, two hundred" is inside one number.
    return [text] if len(parts) > 1 and len(find_numerals(text)) == 1 else parts


def _without_latex(text: str) -> str:
    if wrapped := _LATEX_WRAPPER.fullmatch(text.replace(r"\$", "¤")):  # ¤ hides an escaped dollar
        text = next(filter(None, wrapped.groups())).replace("¤", "$").strip()
        return _without_latex(text) if len(text) <= limits.NUMBER_DIGITS else text
    return without_font_commands(text).strip()


def without_font_commands(text: str) -> str:
    r"""Remove LaTeX's fonts and spacing from a text: `\mathbf{7}\,\text{cm}` gives `7 cm`."""
    for _ in range(2):  # one font may be inside another
        text = _LATEX_FONT.sub(r" \1", text)
    text = re.sub(r"\^\{?\\circ\}?", "°", _LATEX_LAYOUT.sub("", text)).replace(r"\$", "$")
    text = re.sub(r"(?:\\[ ,;:]|\\q?quad\b| )+", " ", text)
    return re.sub(r"(?<![\w)] )(?<![\w)])([-$]) (?=\d)", r"\1", text)  # "-\mathbf{7}" is -7


def _parse_label(text: str) -> Label:
    if len(text) > limits.NUMBER_DIGITS:
        raise ProblemError(f"the answer is too long: over {limits.NUMBER_DIGITS} characters")
    if _DECIMAL.fullmatch(text):
        return Label(Fraction(text), _written_places(text, Fraction(text)))
    if _PLACEHOLDER.fullmatch(text):
        advice = "if the problem has no answer, write 'unanswerable'"
        raise ProblemError(f"the answer {text!r} is not a number; {advice}")
    bare = _BRACKETED_UNIT.sub("", _without_latex(text))
    if name := _NAME.match(bare):
        bare = bare[name.end() :]
    for reason, pattern in _AMBIGUOUS.items():
        match = pattern.fullmatch(bare)
        if match and (not match.groupdict() or int(match["low"]) < int(match["high"])):
            raise ProblemError(f"the answer {text!r} is not a number for certain: {reason}")
    if label := _read_number(bare) or _read_expression(bare):
        return label
    raise ProblemError(f"the answer {text!r} is not a number")


def _read_number(text: str) -> Label | None:
    """Read a text that is one number, with at most a currency before it and a unit after it."""
    if (value := chinese.read_alone(text)) is not None:
        return Label(value)
    plain = re.sub(r"\((\d+)\)", r"\1", text) if "/" in text else text  # "(1)/(2)" gives "1/2"
    numerals = find_numerals(plain)
    if len(numerals) != 1:
        return None
    start, end, value, form, scale = numerals[0]
    unit = plain[end:]
    if form == "clock" or not _PREFIX.fullmatch(plain[:start]) or not _UNIT.fullmatch(unit):
        return None
    if _CHANGES_VALUE.search(unit) or chinese.CHANGES_VALUE.search(unit):
        return None
    places = 0 if form == "fraction" else _written_places(plain, value)
    return Label(value, places, is_percent=form == "percent" and scale == Fraction(1, 100))


def _read_expression(text: str) -> Label | None:
    """Read an expression such as `90-26`, or `90-26=64` if that is true."""
    if not _OPERATOR.search(text):
        return None
    try:
        values = {solve_equations(side) for side in text.split("=")}
    except EquationError:
        return None
    return Label(values.pop()[0]) if len(values) == 1 else None


def _written_places(text: str, value: Fraction) -> int:
    """Count the places that a value may be rounded to: 2 for "3.10", but 0 for "3.00"."""
    written = re.search(r"\.(\d+)", text)
    needed = decimal_places(value) or 0
    return max(needed, len(written[1])) if needed and written else needed

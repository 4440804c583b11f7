"""Writing a quantity as a school book would: "$2.50", "25%", "twice" or "two thirds"."""

from dataclasses import dataclass
from fractions import Fraction

from mwpsolver.corpora.generated.quantities import Quantities
from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom
from mwpsolver.corpora.generated.schemas import read_wording
from mwpsolver.equations.tree import decimal_places


@dataclass(frozen=True)
class Style:
    """The choices of usage that stay the same throughout a story."""

    past: bool
    """Whether the story is told in the past tense."""
    british: bool
    """Whether it has British spelling and currency."""
    word_rate: float
    """How often a small number is written in words."""
    signs: bool
    """Whether it writes "$5" and "5%" rather than "5 dollars" and "5 percent"."""

    @classmethod
    def draw(cls, rng: StableRandom) -> "Style":
        """Draw the style of one story."""
        word_rate = rng.weighted((0, 0.35, 1), (76, 17, 7))
        return cls(rng.chance(0.55), rng.chance(0.22), word_rate, rng.chance(0.8))

    @property
    def currency(self) -> dict[str, str]:
        """The words that fill the placeholders `{dollars}` and `{cents}`."""
        if self.british:
            return {"dollars": "pounds", "cents": "pence"}
        return {"dollars": "dollars", "cents": "cents"}


def write_quantity(
    name: str, quantities: Quantities, mark: str, style: Style, rng: StableRandom
) -> str:
    """Write a quantity in its form, such as money, a percentage or a clock time.

    Args:
        name: Which of the `quantities` to write.
        quantities: The story's values and forms.
        mark: A character to put just before the number, after any currency sign, by which the
            caller finds it in the finished text.
        style: Decides between signs and words, and the currency.
        rng: Makes the remaining choices.

    Raises:
        BadDraw: A count is 1, which does not fit the plural nouns of the wording.
    """
    value, form = quantities[name], quantities.forms[name]
    in_words = rng.chance(style.word_rate)
    if form == "money" and (style.signs or value.denominator > 1):
        figure = _in_digits(value, 2 if value.denominator > 1 or rng.chance(0.06) else 0)
        return ("£" if style.british else "$") + mark + figure
    if form == "cents" and style.signs and style.british:
        return f"{mark}{value}p"
    if form == "percent":
        return mark + _in_digits(value * 100) + ("%" if style.signs else " percent")
    if form == "clock":
        hour, minute = divmod(int(value), 60)
        if style.british and not style.signs:
            return f"{mark}{hour}:{minute:02}"
        return f"{mark}{(hour - 1) % 12 + 1}:{minute:02} {'am' if hour < 12 else 'pm'}"
    if form == "times":
        if value == 2 and rng.chance(0.85):
            return mark + "twice"
        return f"{mark}{_in_words(int(value)) if rng.chance(0.4) else value} times"
    if form == "part" and (in_words or rng.chance(0.6 if value.denominator == 2 else 0.25)):
        return mark + _fraction_in_words(value, rng)
    if value.denominator > 1 and (form in ("fraction", "part") or form.startswith("/")):
        denominator = int(quantities[form[1:]]) if form.startswith("/") else value.denominator
        whole, numerator = divmod(int(value * denominator), denominator)
        return mark + (f"{whole} " if whole else "") + f"{numerator}/{denominator}"
    if value == 1:
        raise BadDraw("the wording is plural")
    small = value.denominator == 1 and value < 100
    figure = _in_words(int(value)) if in_words and small else _in_digits(value, commas=style.signs)
    unit = {"money": style.currency["dollars"], "cents": style.currency["cents"]}.get(form)
    return mark + figure + (f" {unit}" if unit else "")


def _in_digits(value: Fraction, places: int = 0, commas: bool = True) -> str:
    places = max(places, decimal_places(value) or 0)
    return f"{float(value):{',' if commas else ''}.{places}f}"


def _in_words(value: int) -> str:
    """Write a whole number below 100 in words, such as "forty-two"."""
    units, tens = (read_wording("phrases")[name].split() for name in ("units", "tens"))
    if value < 20:
        return units[value]
    return tens[value // 10 - 2] + (f"-{units[value % 10]}" if value % 10 else "")


def _fraction_in_words(value: Fraction, rng: StableRandom) -> str:
    if value == Fraction(1, 2):
        return rng.pick(("half", "half", "half", "one half"))
    part = rng.pick(read_wording("phrases")["parts"][value.denominator].split())
    if value.numerator == 1:
        return rng.pick(("an " if part[0] == "e" else "a ", "one ", "one-")) + part
    return f"{_in_words(value.numerator)}{rng.pick(' -')}{part}s"

"""Writing a number as a school book would."""

from dataclasses import dataclass
from fractions import Fraction

from mwpsolver.corpora.generated.dice import Dice, Misfit
from mwpsolver.corpora.generated.quantities import Quantities
from mwpsolver.corpora.generated.schemas import read_wording
from mwpsolver.equations.tree import decimal_places


@dataclass(frozen=True)
class Style:
    """What stays the same throughout a story."""

    past: bool
    british: bool
    word_rate: float
    """How often a small number is written in words."""
    signs: bool
    """Whether it has "$5" and "5%" for "5 dollars" and "5 percent"."""

    @classmethod
    def draw(cls, dice: Dice) -> "Style":
        word_rate = dice.weighted((0, 0.35, 1), (76, 17, 7))
        return cls(dice.chance(0.55), dice.chance(0.22), word_rate, dice.chance(0.8))

    @property
    def currency(self) -> dict[str, str]:
        if self.british:
            return {"dollars": "pounds", "cents": "pence"}
        return {"dollars": "dollars", "cents": "cents"}


def spell(name: str, quantities: Quantities, mark: str, style: Style, dice: Dice) -> str:
    """A quantity in its form, with `mark` just before the number itself."""
    value, form = quantities[name], quantities.forms[name]
    in_words = dice.chance(style.word_rate)
    if form == "money" and (style.signs or value.denominator > 1):
        figure = _digits(value, 2 if value.denominator > 1 or dice.chance(0.06) else 0)
        return ("£" if style.british else "$") + mark + figure
    if form == "cents" and style.signs and style.british:
        return f"{mark}{value}p"
    if form == "percent":
        return mark + _digits(value * 100) + ("%" if style.signs else " percent")
    if form == "clock":
        hour, minute = divmod(int(value), 60)
        if style.british and not style.signs:
            return f"{mark}{hour}:{minute:02}"
        return f"{mark}{(hour - 1) % 12 + 1}:{minute:02} {'am' if hour < 12 else 'pm'}"
    if form == "times":
        if value == 2 and dice.chance(0.85):
            return mark + "twice"
        return f"{mark}{_words(int(value)) if dice.chance(0.4) else value} times"
    if form == "part" and (in_words or dice.chance(0.6 if value.denominator == 2 else 0.25)):
        return mark + _part_in_words(value, dice)
    if value.denominator > 1 and (form in ("fraction", "part") or form.startswith("/")):
        bottom = int(quantities[form[1:]]) if form.startswith("/") else value.denominator
        whole, top = divmod(int(value * bottom), bottom)
        return mark + (f"{whole} " if whole else "") + f"{top}/{bottom}"
    if value == 1:
        raise Misfit("the wording is plural")
    small = value.denominator == 1 and value < 100
    figure = _words(int(value)) if in_words and small else _digits(value, commas=style.signs)
    unit = {"money": style.currency["dollars"], "cents": style.currency["cents"]}.get(form)
    return mark + figure + (f" {unit}" if unit else "")


def _digits(value: Fraction, places: int = 0, commas: bool = True) -> str:
    places = max(places, decimal_places(value) or 0)
    return f"{float(value):{',' if commas else ''}.{places}f}"


def _words(value: int) -> str:
    units, tens = (read_wording("phrases")[name].split() for name in ("units", "tens"))
    if value < 20:
        return units[value]
    return tens[value // 10 - 2] + (f"-{units[value % 10]}" if value % 10 else "")


def _part_in_words(value: Fraction, dice: Dice) -> str:
    if value == Fraction(1, 2):
        return dice.pick(("half", "half", "half", "one half"))
    part = dice.pick(read_wording("phrases")["parts"][value.denominator].split())
    if value.numerator == 1:
        return dice.pick(("an " if part[0] == "e" else "a ", "one ", "one-")) + part
    return f"{_words(value.numerator)}{dice.pick(' -')}{part}s"

"""A number as it stands in a text."""

from fractions import Fraction
from typing import Literal, NamedTuple

Form = Literal["digits", "word", "fraction", "percent"]


class Numeral(NamedTuple):
    start: int
    end: int
    value: Fraction
    form: Form
    # The value is the figure as written times this: 1/100 for "25%", a million for "2 million".
    scale: Fraction = Fraction(1)

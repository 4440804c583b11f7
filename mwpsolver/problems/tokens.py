"""Splitting a text into tokens, with each number as one token."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from mwpsolver.problems.labels import statement_of
from mwpsolver.problems.languages.chinese.words import HAN, is_chinese, segment
from mwpsolver.problems.numeral import Form
from mwpsolver.problems.numerals import find_numerals
from mwpsolver.support import limits
from mwpsolver.support.errors import ProblemError

Language = Literal["English", "Chinese"]

_WORD = re.compile(r"['’]s\b|[^\W\d_]+|\d+(?:st|nd|rd|th)?|\S")


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number written in a problem."""

    value: Fraction
    text: str
    position: int
    """Its index among the problem's tokens."""
    form: Form = "digits"
    scale: Fraction = Fraction(1)
    """`value` over the figure as written: 1/100 for a percentage, 60 for a clock time."""


def find_quantities(text: str) -> list[Quantity]:
    """The numbers written in `text`, in order.

    A percentage has its fractional value, and a clock time its minutes since midnight.
    """
    return list(tokenize(text)[1])


def tokenize(text: str) -> tuple[tuple[str, ...], tuple[Quantity, ...]]:
    """The tokens and quantities of a text, less a label such as "1." and a note of marks."""
    if len(text) > limits.TEXT_CHARACTERS:
        raise ProblemError(f"the text is too long: over {limits.TEXT_CHARACTERS} characters")
    text = text[statement_of(text)]
    numerals = find_numerals(text)
    if len(numerals) > limits.NUMBERS_PER_PROBLEM:
        raise ProblemError(f"the text has too many numbers: over {limits.NUMBERS_PER_PROBLEM}")
    tokens: list[str] = []
    quantities, done = [], 0
    for start, end, value, form, scale in numerals:
        tokens += _words(text[done:start])
        quantities.append(Quantity(value, text[start:end], len(tokens), form, scale))
        tokens.append(text[start:end])
        done = end
    return (*tokens, *_words(text[done:])), tuple(quantities)


def language_of(text: str) -> Language:
    return "Chinese" if is_chinese(text) else "English"


def _words(text: str) -> list[str]:
    words = _WORD.findall(text)
    return [part for word in words for part in segment(word)] if HAN.search(text) else words

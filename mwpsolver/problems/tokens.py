"""Finding the numbers in a text, and splitting it into tokens with each number as one token."""

import re
from dataclasses import dataclass
from fractions import Fraction

from mwpsolver.problems import digits
from mwpsolver.problems.cleaning.edits import EditedText
from mwpsolver.problems.cleaning.numbering import without_part_numbers
from mwpsolver.problems.cleaning.statement import statement_of
from mwpsolver.problems.digits import Form, Numeral, without_numerals
from mwpsolver.problems.languages import chinese
from mwpsolver.problems.languages.english.clocks import find_clocks as find_english_clocks
from mwpsolver.problems.languages.english.intervals import find_intervals
from mwpsolver.problems.languages.english.lookalikes import without_lookalikes
from mwpsolver.problems.languages.english.number_words import find_number_words
from mwpsolver.problems.languages.english.phrases import join_phrases
from mwpsolver.problems.timeline import on_one_line
from mwpsolver.support import limits
from mwpsolver.support.errors import ProblemError

_WORD = re.compile(r"['’]s\b|[^\W\d_]+|\d+(?:st|nd|rd|th)?|\S")  # 's, figs, 3rd, ?


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number written in a problem. It is always one token.

    Attributes:
        value: The exact value, such as 1/4 for "25%".
        text: The number as it is written in the statement, the text without its markup.
        position: Its index among the problem's tokens.
        form: One of "digits", "word", "fraction", "percent" and "clock".
        scale: `value` divided by the figure as written: 1/100 for a percentage, and 60 for a clock
            time.
    """

    value: Fraction
    text: str
    position: int
    form: Form = "digits"
    scale: Fraction = Fraction(1)


def find_quantities(text: str) -> list[Quantity]:
    """Find the numbers written in `text`, in order.

    The value of a percentage is a fraction (1/4 for "25%"), and that of a clock time is its minutes
    since midnight. Numbers in markup, in a worksheet's numbering and in lettered choices are none.
    """
    return list(tokenize(statement_of(text))[1])


def tokenize(statement: EditedText) -> tuple[tuple[str, ...], tuple[Quantity, ...]]:
    """Split a text that `statement_of` has cleaned into tokens, with each number as one token.

    Returns:
        The tokens, and a quantity for each token that is a number.

    Raises:
        ProblemError: If a number is too long, or there are too many numbers.
    """
    text = statement.text
    numerals = find_numerals(text)
    if len(numerals) > limits.NUMBERS_PER_PROBLEM:
        raise ProblemError(f"the text has too many numbers: over {limits.NUMBERS_PER_PROBLEM}")
    tokens: list[str] = []
    quantities, previous_end = [], 0
    for start, end, value, form, scale in numerals:
        tokens += _split_words(text[previous_end:start])
        quantities.append(Quantity(value, text[start:end], len(tokens), form, scale))
        tokens.append(text[start:end])
        previous_end = end
    return (*tokens, *_split_words(text[previous_end:])), tuple(quantities)


def _split_words(text: str) -> list[str]:
    words = _WORD.findall(text)
    if not chinese.HAN.search(text):
        return words
    return [part for word in words for part in chinese.segment(word)]


def find_numerals(text: str) -> list[Numeral]:
    """Find the numbers of a text, in order: digits, English words, Chinese numerals and times.

    Clock times and intervals ("every 3rd") are found first and blanked out, and so are digits that
    are no number, as in "mp3". Where two readings of the rest overlap, the earlier one wins, and
    then the longer one.
    """
    text = without_part_numbers(digits.plain_digits(text))
    clocks = chinese.find_clocks(text) if chinese.is_chinese(text) else find_english_clocks(text)
    settled = [*on_one_line(text, clocks), *find_intervals(without_numerals(text, clocks))]
    text = chinese.without_lookalikes(without_lookalikes(without_numerals(text, settled)))
    readings = [*digits.find_recurring(text), *digits.find_digits(text), *find_number_words(text)]
    if chinese.HAN.search(text):
        readings = [chinese.with_affixes(text, numeral) for numeral in readings]
        readings += chinese.find_han_numerals(text)
    readings.sort(key=lambda numeral: (numeral.start, -numeral.end))
    numerals = [
        digits.with_math_delimiters(text, digits.with_percent_sign(text, numeral))
        for numeral in join_phrases(text, readings)
    ]
    return sorted([*settled, *numerals])

"""Finding the numbers in a text: digits, English words and Chinese numerals."""

from mwpsolver.problems import digits
from mwpsolver.problems.labels import without_part_labels
from mwpsolver.problems.languages.chinese import clocks as chinese_clocks
from mwpsolver.problems.languages.chinese import numerals as chinese
from mwpsolver.problems.languages.chinese.words import HAN, is_chinese
from mwpsolver.problems.languages.english import clocks as english_clocks
from mwpsolver.problems.languages.english import numerals as english
from mwpsolver.problems.languages.english import phrases
from mwpsolver.problems.languages.english.lookalikes import without_lookalikes
from mwpsolver.problems.numeral import Numeral, without


def find_numerals(text: str) -> list[Numeral]:
    """The numerals in text order. Of two readings that overlap, the earlier and longer wins."""
    text = without_part_labels(digits.plain_digits(text))
    clocks = (chinese_clocks if is_chinese(text) else english_clocks).find_clocks(text)
    text = chinese.without_lookalikes(without_lookalikes(without(text, clocks)))
    readings = [*digits.find_digits(text), *english.find_numerals(text)]
    if HAN.search(text):
        readings = [chinese.with_affixes(text, numeral) for numeral in readings]
        readings += chinese.find_numerals(text)
    readings.sort(key=lambda numeral: (numeral.start, -numeral.end))
    numerals = [
        digits.with_math_delimiters(text, digits.with_percent_sign(text, numeral))
        for numeral in phrases.joined(text, readings)
    ]
    return sorted([*clocks, *numerals])

"""Units: what a quantity counts, and the constants that a text implies without writing them."""

from fractions import Fraction

from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity

# A constant is implied when the text has a word from every one of its groups.
_IMPLIED = [
    ("12", "dozen"),
    ("2", "pair"),
    ("7", "week 星期 周", "day daily 天"),
    ("24", "day 天", "hour 小时"),
    ("60", "hour 小时", "minute 分钟"),
    ("60", "minute 分钟", "second 秒"),
    ("12", "year 年 全年", "month monthly 月"),
    ("12", "foot", "inch"),
    ("3", "yard", "foot"),
    ("16", "pound", "ounce"),
    ("100", "meter metre m 米", "centimeter centimetre cm 厘米"),
    ("1000", "kilometer kilometre km 千米", "meter metre m 米"),
    ("1000", "kilogram kg 千克", "gram g 克"),
    ("1000", "liter litre 升", "milliliter millilitre ml 毫升"),
    ("100", "dollar $", "cent penny"),
    ("5", "nickel", "cent penny"),
    ("10", "dime", "cent penny"),
    ("25", "quarter", "cent penny"),
    ("0.05", "nickel", "dollar $ money"),
    ("0.1", "dime", "dollar $ money"),
    ("0.25", "quarter", "dollar $ money"),
    ("1", "<percent> <fraction>"),
    ("100", "percent percentage"),
]
_RULES = [(Fraction(value), [set(it.split()) for it in groups]) for value, *groups in _IMPLIED]

_IRREGULAR = {"feet": "foot", "pennies": "penny", "inches": "inch", "$": "dollar"}
_FILLERS = {"of", "the", "a", "an", "more", "his", "her", "their", "were", "are", "is", "was"}
_PHRASE_ENDS = {"and", "in", "on", "to", "for", "at", "each", "per", "from", "with", "but"}


def implied_constants(problem: Problem) -> list[Fraction]:
    words = set(map(_singular, problem.words()))
    return list(
        dict.fromkeys(value for value, groups in _RULES if all(it & words for it in groups))
    )


def unit_words(problem: Problem, quantity: Quantity) -> frozenset[str]:
    """The words that may name a quantity's unit; none where the text does not say."""
    at = quantity.position
    if at and problem.tokens[at - 1] == "$":
        return frozenset({"dollar"})
    words = []
    for token in map(str.lower, problem.tokens[at + 1 : at + 5]):
        if not token.isalpha() or token in _PHRASE_ENDS:
            break
        if token not in _FILLERS:
            words.append(_singular(token))
    return frozenset(words)


def _singular(word: str) -> str:
    return _IRREGULAR.get(word) or word.removesuffix("s")

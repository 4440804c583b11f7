"""Units: what a quantity counts."""

from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity

_IRREGULAR = {"feet": "foot", "pennies": "penny", "inches": "inch", "$": "dollar"}
_FILLERS = {"of", "the", "a", "an", "more", "his", "her", "their", "were", "are", "is", "was"}
_PHRASE_ENDS = {"and", "in", "on", "to", "for", "at", "each", "per", "from", "with", "but"}


def unit_words(problem: Problem, quantity: Quantity) -> frozenset[str]:
    """Collect the words after a problem's quantity that may name its unit, in the singular.

    "3 red apples" gives "red" and "apple", and "$3" gives "dollar". The set is empty where the text
    names no unit.
    """
    position = quantity.position
    if position > 0 and problem.tokens[position - 1] == "$":
        return frozenset({"dollar"})
    words = []
    for token in map(str.lower, problem.tokens[position + 1 : position + 5]):
        if not token.isalpha() or token in _PHRASE_ENDS:
            break
        if token not in _FILLERS:
            words.append(singular(token))
    return frozenset(words)


def singular(word: str) -> str:
    """Make a noun singular, roughly: drop a final "s", or look up one of a few irregular nouns."""
    return _IRREGULAR.get(word) or word.removesuffix("s")

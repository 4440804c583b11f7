"""Units: what a quantity counts."""

from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity

_IRREGULAR = {"feet": "foot", "pennies": "penny", "inches": "inch", "$": "dollar"}
_FILLERS = {"of", "the", "a", "an", "more", "his", "her", "their", "were", "are", "is", "was"}
_PHRASE_ENDS = {"and", "in", "on", "to", "for", "at", "each", "per", "from", "with", "but"}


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
            words.append(singular(token))
    return frozenset(words)


def singular(word: str) -> str:
    return _IRREGULAR.get(word) or word.removesuffix("s")

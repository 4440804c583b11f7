"""Finding people or things that an English text lists, so that they can be counted."""

import re
from typing import NamedTuple

from mwpsolver.problems.problem import Problem


class Phrase(NamedTuple):
    tokens: range
    members: int


_DETERMINERS = {"a", "an", "the", "his", "her", "their", "my", "your", "our", "its"}
_OPENERS = {"On", "In", "At", "For", "Last", "Next", "Every", "During", "After"}  # "On Monday, …"
# Patterns over a letter for each token: Name, word, determiner, opener, & (and), # (number).
_MEMBER = "d?[Nw]{1,2}"
_PATTERNS = {
    "<list>": re.compile(f"(?:d[Nw]|(?<!o)N|(?<![#o])(?<!#w)w)(?:,{_MEMBER})+,?&d?[Nw]"),
    "<couple>": re.compile("N&(?:N|dw)(?!#)"),
    "<company>": re.compile("N&(?:d#|#wd|#(?=w))"),
}


def find_lists(problem: Problem) -> dict[str, Phrase]:
    """The first phrase of each kind, under the name that a table of facts has for it."""
    letters = list(map(_letter, problem.tokens))
    for quantity in problem.quantities:
        letters[quantity.position] = "#"
    shape, phrases = "".join(letters), {}
    for name, pattern in _PATTERNS.items():
        if match := pattern.search(shape):
            phrases[name] = Phrase(range(*match.span()), len(re.split("[,&]+", match[0])))
            shape = shape.replace(match[0], "." * len(match[0]))  # a list's end is no couple
    return phrases


def _letter(token: str) -> str:
    if token in (",", "and"):
        return "," if token == "," else "&"
    if token in _OPENERS:
        return "o"
    if token.lower() in _DETERMINERS:
        return "d"
    if not token.isalpha():
        return "."
    return "N" if token[0].isupper() else "w"

"""Reading the nouns of an English problem: the units of its quantities, and lists of things."""

import re
from typing import NamedTuple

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


def find_single_thing(problem: Problem) -> range | None:
    """Find the tokens of "a fig" or "another fig", in a problem that counts figs elsewhere.

    The "a box" of "6 eggs in a box" and the "a day" of "3 miles a day" count nothing.
    """
    counted = {word for quantity in problem.quantities for word in unit_words(problem, quantity)}
    rates = {quantity.position + gap for quantity in problem.quantities for gap in (1, 2)}
    words = [token.lower() for token in problem.tokens]
    for index, (before, article, noun) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        is_rate = before != "and" and (index + 1 in rates or before in _PHRASE_ENDS)
        is_subject = before in (".", "!")  # "A fig costs 2 dollars" speaks of any fig
        if article in ("a", "an", "another") and noun in counted and not (is_rate or is_subject):
            return range(index + 1, index + 3)
    return None


def singular(word: str) -> str:
    """Make a noun singular, roughly: drop a final "s", or look up one of a few irregular nouns."""
    return _IRREGULAR.get(word) or word.removesuffix("s")


class Phrase(NamedTuple):
    """A phrase that lists people or things: the range of its `tokens`, and how many it lists."""

    tokens: range
    members: int


_DETERMINERS = {"a", "an", "the", "his", "her", "their", "my", "your", "our", "its"}
_TITLES = {"Mr", "Mrs", "Ms", "Dr"}
# A sentence that starts with one of these sets the scene, up to a comma: "In the park, Jo and…"
_OPENERS = re.compile(
    "On|In|At|For|Last|Next|Every|Each|One|This|During|After|Before|When|While"
    "|Yesterday|Today|Tomorrow|Later|Then|Now|Together|Altogether|However|Finally"
)

# Patterns over one letter a token: Name, word, determiner, title, opener, & (and), # (number).
_FIRST = "(?:d[Nw]|t*N|(?<!#)(?<!#w)w)"
_FURTHER = "(?:,[dt]*[Nw]{1,2})"
PHRASES = {
    "<company>": re.compile(f"t*N{_FURTHER}*(?=,?&(?:d#|#w))"),  # "Jo" in "Jo and her 3 friends"
    "<list>": re.compile(f"{_FIRST}{_FURTHER}+,?&[dt]*[Nw]"),  # "Jo, Bo and Cy"
    "<couple>": re.compile("t*N&(?:t*N|dw)(?!#)"),  # "Jo and Bo", "Jo and her sister"
}


def find_lists(problem: Problem) -> dict[str, Phrase]:
    """Find the phrases in which a problem lists people or things, so that they can be counted.

    Returns:
        The first phrase of each kind that occurs, under its key: `<list>` for "Jo, Bo and Cy",
        `<couple>` for "Jo and Bo", and `<company>` for the "Jo" of "Jo and her 3 friends". The
        rules in `candidates/facts.txt` refer to the phrases by these keys.
    """
    letters = list(map(_letter_for, problem.tokens, ("", *problem.tokens)))
    for quantity in problem.quantities:
        letters[quantity.position] = "#"
    shape = re.sub("o[Nwd]{0,3},", _blank, "".join(letters))  # drops "In the park,"
    phrases = {}
    for name, pattern in PHRASES.items():
        if match := pattern.search(shape):
            phrases[name] = Phrase(range(*match.span()), len(re.split("[,&]+", match[0])))
            shape = pattern.sub(_blank, shape)  # the end of a list is no couple
    return phrases


def _blank(match: re.Match[str]) -> str:
    return "." * len(match[0])


def _letter_for(token: str, before: str) -> str:
    """Classify a token as one of the letters that `PHRASES` match, given the token before it."""
    if token in (",", "and"):
        return "," if token == "," else "&"
    if token in _TITLES or (token == "." and before in _TITLES):
        return "t"
    if _OPENERS.fullmatch(token):
        return "o"
    if token.lower() in _DETERMINERS:
        return "d"
    if not token.isalpha():
        return "."
    return "N" if token[0].isupper() else "w"

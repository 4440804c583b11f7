"""Finding numbers that a text writes so that they can be read in two ways."""

import re

from mwpsolver.equations.recurring import recurring_value
from mwpsolver.problems.digits import preceded_by, recurring_matches
from mwpsolver.problems.languages import chinese
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import EquationError

_DECIMAL_COMMA = re.compile(
    r"(?<![\d,.])(?:\d{1,3}(?:\.\d{3})+|\d+),(?:\d{1,2}|(?<=\b0,)\d{3}|(?!19|20)\d{4,})(?![\d/]|,\d)"
)
_IN_LIST_BEFORE = re.compile(r"(?:\d, |\b(?:points?|vertex|vertices|at|and|to) [A-Z]?\()\Z")
_IN_LIST_AFTER = re.compile(r", \d|,? (?:and|or) \d+(?![\d,])")
_BEFORE_PRICE = re.compile(r"(?:[$£€] ?|\b(?:pays?|paid|costs?|spends?|spent) )\Z")
_TWO_READINGS = {
    "it may be a mixed number or two numbers; leave the 'and' out of a mixed number": re.compile(
        r"(?i)(?:(?<=sum of )|(?<=product of ))(?:"
        r"\d+ and \d+ and \d+/\d+|\d+ and \d+/\d+(?= (?!equals|times|plus|minus)[a-z]{3,}s\b))"
    ),
    "points may group its thousands; write it without them": re.compile(
        r"(?<![\d.])\d{1,3}(?:\.\d{3}){2,}(?!\.?\d)"
    ),
    "it may be in another base; write it in base ten": re.compile(r"\d+[₀-₉]+"),
    "its power is not read as part of it; write the number out": re.compile(
        r"(?<![\d.])(?!10)\d+[²³⁴-⁹]+(?= [a-z]{3,}s\b)"
    ),
    "the dot may be a decimal point or a product; write . or ×": re.compile(r"\d+·\d+"),
}
"""Maps each reason to its pattern, as in "the sum of 3 and 1/2 miles", "1.200.000" and "3·4"."""


def ambiguity_of(problem: Problem) -> str | None:
    """Name the first words of a problem whose number cannot be read for certain, if it has any.

    The problem's quantities then hold one of the readings, which may be the wrong one.
    """
    text = problem.statement.text
    if not chinese.is_chinese(text):  # there, a comma ends a clause with no space after it
        for match in _DECIMAL_COMMA.finditer(text):
            if not _is_in_list(match):
                with_point = match[0].replace(".", "").replace(",", ".")
                as_list = match[0].replace(",", ", ")
                reason = f'it may be one number or two; write "{with_point}" or "{as_list}"'
                return _message(problem, match, reason)
    for reason, pattern in _TWO_READINGS.items():
        if found := pattern.search(text):
            return _message(problem, found, reason)
    for match in recurring_matches(text):
        try:
            recurring_value(match)
        except EquationError as error:
            if not match[0].endswith((".", "…", "dots")):  # "3.14..." is only cut short
                return str(error)
    return None


def _is_in_list(match: re.Match[str]) -> bool:
    """Tell whether two numbers with a comma between them are part of "3,5 and 7" or a point."""
    text = match.string
    if preceded_by(_BEFORE_PRICE, text, match.start()):
        return False
    return bool(
        preceded_by(_IN_LIST_BEFORE, text, match.start()) or _IN_LIST_AFTER.match(text, match.end())
    )


def _message(problem: Problem, match: re.Match[str], reason: str) -> str:
    start, end = problem.statement.source_of(*match.span())
    return f'"{problem.text[start:end]}" is ambiguous: {reason}'

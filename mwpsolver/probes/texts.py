"""Finding the parts of a problem's text that the edits change."""

import re
from collections.abc import Mapping

from mwpsolver.problems.languages.english.sentences import split_question
from mwpsolver.problems.problem import Problem

Span = tuple[int, int]

YEARS = range(1800, 2100)
"""The numbers that may be dates."""

_NO_NOUN = "and|or|but|in|on|at|to|for|from|with|per|than|of|each|is|was|as|his|has|its|this|less"
NOUN_PHRASE = (
    rf"(?:more |new )?(?P<things>(?:(?!(?:{_NO_NOUN}|fewer|times)\b)[a-z]+ )?"
    rf"(?!(?:{_NO_NOUN})\b)(?P<noun>[a-z]+[^s\W]s|people|children|feet|fish|men|women))\b"
    r"(?![-'’]| [a-z]+[^s\W]s\b(?<! was)(?<! has)(?<! his)(?<! this))"
)
"""Matches the "red pears" of "3 more red pears", as `things`, and "pears" as `noun`."""


def sentences_of(problem: Problem) -> list[str] | None:
    """Split a problem into its statements and, last, its one question, which asks how or what.

    "If A, how many B?" gives the statement "A." and the question "How many B?". Any other problem
    gives None.
    """
    text = problem.statement.text
    text = re.sub(r"(?<=[a-z\d]),? (?=(?:How|What) )", ". ", text)  # a missing full stop
    if not (sentences := split_question(text)):
        return None
    *statements, question = sentences
    asks_twice = any(re.search(r"(?i)\?|\b(?:how|what)\b", one) for one in statements)
    if asks_twice or not re.fullmatch(r"(?:How|What) .*\?", question):
        return None
    if condition := re.fullmatch(r"If ([^,]+)\.", statements[-1]):  # it belonged to the question
        statements[-1] = f"{condition[1][0].upper()}{condition[1][1:]}."
    return [*statements, question]


def plain_numbers(problem: Problem) -> dict[int, Span]:
    """Find, by slot, the numbers that stand alone in digits, as in "12 figs" or "$1,200.50"."""
    text, spans, found = problem.statement.text, problem.spans(), {}
    for slot, quantity in enumerate(problem.quantities):
        start, end = spans[quantity.position]
        is_attached = re.search(r"[^\s$(]\Z", text[:start]) or re.match(r"[^\s.,;?!)]", text[end:])
        if re.fullmatch(r"[0-9][0-9,]*(?:\.[0-9]+)?", quantity.text) and not is_attached:
            found[slot] = start, end
    return found


def cased_for(words: str, before: str) -> str:
    """Capitalise `words` if they start a sentence when they follow the text `before`."""
    return words.capitalize() if re.search(r"(?:\A|[.!?] )\Z", before) else words


def with_replacements(text: str, replacements: Mapping[Span, str]) -> str:
    """Replace spans of a text, which must not overlap."""
    for start, end in sorted(replacements, reverse=True):
        text = text[:start] + replacements[start, end] + text[end:]
    return text

"""Telling whether a value can be the count that an English problem asks for."""

import re
from collections.abc import Sequence
from fractions import Fraction

from mwpsolver.problems.problem import Problem
from mwpsolver.problems.questions import question_of

_HAS_SIGNED_AMOUNTS = re.compile(
    r"°|\b(?:degree|temperature|below|above|level|elevation|depth|floor|position|point|score|yard"
    r"|owe|debt|balance|account|profit|net|change|negative|integer)[sd]?\b"
)
_ASKS_FOR_PEOPLE = re.compile(
    r"how many (?:more |fewer )?(?:people|persons|children|kids|boys|girls|men|women|adults|pupils"
    r"|students|teachers|players|guests|friends|passengers|visitors|workers)\b"
)
_ASKS_FOR_A_RATE = re.compile(r"\b(?:average|mean|per|rate|expect\w*)\b")


def is_impossible_count(problem: Problem, answer: Sequence[Fraction]) -> bool:
    """Tell whether an answer to "how many" is one that cannot be, such as -4 birds or 3.4 children.

    In doubt it can be: temperatures and scores may be negative, and an average may split a person.
    """
    words = problem.words()
    question = " ".join(words[at] for at in question_of(problem.tokens))
    if "how many" not in question:
        return False
    text = " ".join(words)
    if min(answer) < 0:
        return min(problem.values, default=0) >= 0 and not _HAS_SIGNED_AMOUNTS.search(text)
    is_split = any(value % 1 for value in answer)
    return (
        is_split and bool(_ASKS_FOR_PEOPLE.search(question)) and not _ASKS_FOR_A_RATE.search(text)
    )

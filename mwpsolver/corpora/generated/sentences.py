"""Choosing the sentences that state the given quantities, and joining them into a text."""

import re
from collections.abc import Collection, Sequence

from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom
from mwpsolver.corpora.generated.schemas import Phrasings, placeholders

# A statement that cannot become a clause: it starts like "then ...", or has punctuation inside.
_STANDS_ALONE = re.compile(
    r"(?:then|later|now|next|after|but|so|if|in the end|finally|since|that)\b|.*[.,:]"
)
_POINTS_BACK = re.compile(r"\b(?:it|its|they|them|their|that|this|the)\b")
# A question of one clause and with no "if", such as "how many are left?".
_PLAIN_QUESTION = re.compile(r"(?:how|what)\b(?:(?! if )[^.,])*\?")


def choose_statements(
    tell: Sequence[Phrasings],
    names: Collection[str],
    given: set[str],
    said: set[str],
    rng: StableRandom,
) -> list[str]:
    """Choose a phrasing for each statement, so that each given quantity is stated exactly once.

    A phrasing with no quantity ("She lost some") is used where none of the statement's quantities
    is given. A statement with no fitting phrasing is left out.

    Args:
        tell: The story's statements in order, each with all its phrasings.
        names: The names of all the story's quantities.
        given: The quantities that the problem must state. It states no others.
        said: Those of `given` that the question already states.
        rng: Chooses among the phrasings that fit.

    Raises:
        BadDraw: A given quantity is left unstated.
    """
    statable = [set().union(*map(placeholders, group)).intersection(names) for group in tell]
    statements, remaining = [], given - said
    for index, group in enumerate(tell):
        own = statable[index]
        if own & given and not own & remaining:
            continue
        last_chance = (own & remaining).difference(*statable[index + 1 :])
        fitting = [text for text in group if last_chance <= placeholders(text) & own <= remaining]
        informative = [text for text in fitting if placeholders(text) & remaining]
        if fitting:
            statements.append(rng.pick(informative or fitting))
            remaining -= placeholders(statements[-1])
    if remaining:
        raise BadDraw(f"no phrasing states {sorted(remaining)}")
    return statements


def join_sentences(statements: list[str], question: str, may_merge: bool, rng: StableRandom) -> str:
    """Join statements and a question into one punctuated text.

    Args:
        statements: The sentences of the story, without their full stops.
        question: The question, which comes last unless a statement is merged into it.
        may_merge: Whether sentences may become clauses, as in "if Al has 3, how many ...?" or
            "Al has 3 and Bo has 4".
        rng: Decides which are merged.
    """
    statements = [statement.strip() for statement in statements if statement.strip()]
    if not question.endswith((".", "?")) and "=" not in question:
        question += "." if question.startswith(("find", "calculate", "work out")) else "?"
    is_plain = _PLAIN_QUESTION.fullmatch(question)
    if may_merge and statements and is_plain and not _STANDS_ALONE.match(statements[-1]):
        if rng.chance(0.16):
            question = f"if {statements.pop()}, {question}"
        elif len(statements) <= 2 and rng.chance(0.12):
            if not _POINTS_BACK.search(question) and not _STANDS_ALONE.match(statements[0]):
                return f"{question[:-1]} if {' and '.join(statements)}?"
        elif len(statements) > 1 and rng.chance(0.05):
            question = f"{question[:-1]} if {statements.pop()}?"
    if may_merge and len(statements) > 1 and rng.chance(0.15):
        first = rng.below(len(statements) - 1)
        pair = statements[first : first + 2]
        if not any(_STANDS_ALONE.match(statement) or " and " in statement for statement in pair):
            statements[first : first + 2] = [rng.pick((" and ", ", and ")).join(pair)]
    return " ".join([*(f"{statement}." for statement in statements), question])

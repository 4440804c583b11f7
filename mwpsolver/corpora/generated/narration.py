"""Choosing the sentences that state the given quantities, and joining them into a text."""

import re
from collections.abc import Collection, Mapping, Sequence

from mwpsolver.corpora.generated.cast import NARRATOR, Person
from mwpsolver.corpora.generated.dice import Dice, Misfit
from mwpsolver.corpora.generated.schemas import Phrasings, placeholders

_PERSON = re.compile(r"\{(A|B|C|he|him|his)\}('s)?")
_BEFORE_SUBJECT = re.compile(
    r"(?:^|[.,?]|\b(?:does|did|do|will|would|can|could|should|must|if|then|now|later|when|after"
    r"|before|that|and|but|so|day|week|morning|afternoon|today|yesterday|has|was|is)) *$"
)
_CONTINUES = re.compile(
    r"(?:then|later|now|next|after|but|so|if|in the end|finally|since|that)\b|.*[.,:]"
)
_POINTS_BACK = re.compile(r"\b(?:it|its|they|them|their|that|this|the)\b")
_FAULTY_NARRATOR = re.compile(
    r"\bI (?!was)(?:>|\w+s\b)|\b(?:is|has) I\b|\b(?:I|me) and\b|\bme [~^<>]|\bthe(?:y|ir)\b"
)


def choose_statements(
    tell: Sequence[Phrasings], names: Collection[str], given: set[str], said: set[str], dice: Dice
) -> list[str]:
    """A phrasing for each thing to tell, so that each given quantity is stated once.

    A phrasing with no quantity ("She lost some") stands in where none of its own is given.
    """
    covered = [set().union(*map(placeholders, group)).intersection(names) for group in tell]
    statements, remaining = [], given - said
    for index, group in enumerate(tell):
        if covered[index] & given and not covered[index] & remaining:
            continue
        due = (covered[index] & remaining).difference(*covered[index + 1 :])
        fitting = [
            text for text in group if due <= placeholders(text) & covered[index] <= remaining
        ]
        fitting = [text for text in fitting if placeholders(text) & remaining] or fitting
        if fitting:
            statements.append(dice.pick(fitting))
            remaining -= placeholders(statements[-1])
    if remaining:
        raise Misfit(f"no phrasing states {sorted(remaining)}")
    return statements


def arrange(statements: list[str], question: str, may_join: bool, dice: Dice) -> str:
    """One text, in which the question mostly comes last and some sentences share a clause."""
    statements = [statement.strip() for statement in statements if statement.strip()]
    if not re.search("[.?]$|=", question):
        question += "." if question.startswith(("find", "calculate", "work out")) else "?"
    plain_question = re.fullmatch(r"(?:how|what)\b(?:(?! if )[^.,])*\?", question)
    if may_join and statements and plain_question and not _CONTINUES.match(statements[-1]):
        if dice.chance(0.16):
            question = f"if {statements.pop()}, {question}"
        elif len(statements) <= 2 and dice.chance(0.12):
            if not _POINTS_BACK.search(question) and not _CONTINUES.match(statements[0]):
                return f"{question[:-1]} if {' and '.join(statements)}?"
        elif len(statements) > 1 and dice.chance(0.05):
            question = f"{question[:-1]} if {statements.pop()}?"
    if may_join and len(statements) > 1 and dice.chance(0.15):
        first = dice.below(len(statements) - 1)
        pair = statements[first : first + 2]
        if not any(_CONTINUES.match(statement) or " and " in statement for statement in pair):
            statements[first : first + 2] = [dice.pick((" and ", ", and ")).join(pair)]
    return " ".join([*(f"{statement}." for statement in statements), question])


def name_people(text: str, people: Mapping[str, Person], dice: Dice) -> str:
    """Names, or pronouns for the main person where nobody else can be meant."""
    main, pronoun_rate = people["A"], dice.pick((0.2, 0.8, 1))
    introduced = ambiguous = False
    last_named = 0

    def refer(match: re.Match[str]) -> str:
        nonlocal introduced, ambiguous, last_named
        role, owns = match[1], match[2] or ""
        if role in ("B", "C"):
            other = people[role]
            ambiguous = ambiguous or other.he == main.he
            if not other.relative:
                return other.name + owns
            owner = main.his if introduced or main is NARRATOR else f"{main.name}'s"
            return f"{owner} {other.name}{owns}"
        if role == "his":
            owns = "'s"
        subject = role == "he" or (role == "A" and _BEFORE_SUBJECT.search(text[: match.start()]))
        pronoun = main.his if owns else main.he if subject else main.him
        if main is NARRATOR or (introduced and (role == "his" or (role != "A" and not ambiguous))):
            return pronoun
        in_pair = text.startswith((" and", ", {"), match.end())
        same_sentence = "." not in text[last_named : match.start()]
        clear = introduced and subject and not (ambiguous or in_pair)
        introduced, ambiguous, last_named = True, ambiguous or in_pair, match.start()
        if clear and (same_sentence or dice.chance(pronoun_rate)):
            return pronoun
        return main.name + owns

    named = _PERSON.sub(refer, text)
    if main is NARRATOR:
        named = named.replace("does I ", "do I ").replace("I now >have", "I now have")
        named = named.replace("I has", "I have").replace("I >have", "I have")
        if _FAULTY_NARRATOR.search(named):
            raise Misfit("the wording needs a third person")
    return named

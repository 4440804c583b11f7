"""The people and things of one story, and how the text refers to the people."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from mwpsolver.corpora.generated.grammar import choose_options, singular
from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom
from mwpsolver.corpora.generated.schemas import lines, read_wording


@dataclass(frozen=True)
class Person:
    """A person in a story, with their subject, object and possessive pronouns."""

    name: str
    he: str
    him: str
    his: str
    relative: bool = False
    """Whether `name` is a relation to the main person, such as "sister", and no proper name."""

    @property
    def is_adult(self) -> bool:
        """Whether the name is that of an adult, such as Mr. Kim or Grandma."""
        return self.name.startswith(("Mr", "Ms", "Miss", "Grand", "Aunt", "Uncle"))


NARRATOR = Person("I", "I", "me", "my")
_PRONOUNS = {"female": ("she", "her", "her"), "male": ("he", "him", "his")}
_PERSON = re.compile(r"\{(A|B|C|he|him|his)\}('s)?")
# The end of the text before a subject, such as `how many did ` or `then `.
_BEFORE_SUBJECT = re.compile(
    r"(?:^|[.,?]|\b(?:does|did|do|will|would|can|could|should|must|if|then|now|later|when|after"
    r"|before|that|and|but|so|day|week|morning|afternoon|today|yesterday|has|was|is)) *$"
)
# What goes wrong when A is the narrator, such as `I buys`, `has I` or `me and Bo`.
_FAULTY_NARRATOR = re.compile(
    r"\bI (?!was)(?:>|\w+s\b)|\b(?:is|has) I\b|\b(?:I|me) and\b|\bme [~^<>]|\bthe(?:y|ir)\b"
)


def draw_people(rng: StableRandom, may_narrate: bool, children_only: bool) -> dict[str, Person]:
    """Draw three different people for the roles `A`, the main person, `B` and `C`.

    Args:
        rng: Makes the random choices.
        may_narrate: Whether A may be the narrator, "I".
        children_only: Whether to leave adults out, as stories about ages need.
    """
    people: dict[str, Person] = {}
    for role in "ABC":
        while role not in people:
            gender = rng.pick(list(_PRONOUNS))
            relative = role == "B" and rng.chance(0.15)
            names = read_wording("people")["relatives" if relative else "names"][gender]
            name = rng.pick(names.split(", "))
            person = Person(name, *_PRONOUNS[gender], relative)
            if person not in people.values() and not (children_only and person.is_adult):
                people[role] = person
    if may_narrate and rng.chance(0.08):
        people["A"] = NARRATOR
    return people


def name_people(text: str, people: Mapping[str, Person], rng: StableRandom) -> str:
    """Replace the placeholders of people by names, or by pronouns where those are unambiguous.

    Args:
        text: Has placeholders such as `{A}`, `{B}'s` and `{he}`. Pronouns stand for A.
        people: The person in each role.
        rng: Decides how often A is a pronoun in a later sentence.

    Raises:
        BadDraw: A is the narrator, and the wording needs a third person.
    """
    main, pronoun_rate = people["A"], rng.pick((0.2, 0.8, 1))
    introduced = False  # whether A has been named
    ambiguous = False  # whether a pronoun could mean someone else
    last_named = 0

    def refer(match: re.Match[str]) -> str:
        nonlocal introduced, ambiguous, last_named
        role = match[1]
        possessive = "'s" if match[2] or role == "his" else ""
        if role in ("B", "C"):
            other = people[role]
            ambiguous = ambiguous or other.he == main.he
            if not other.relative:
                return other.name + possessive
            owner = main.his if introduced or main is NARRATOR else f"{main.name}'s"
            return f"{owner} {other.name}{possessive}"
        is_subject = role == "he" or (role == "A" and _BEFORE_SUBJECT.search(text[: match.start()]))
        pronoun = main.he if is_subject else main.him
        if possessive:
            pronoun = main.his
        keeps_pronoun = role == "his" or (role != "A" and not ambiguous)
        if main is NARRATOR or (introduced and keeps_pronoun):
            return pronoun
        if text.startswith((" and", ", {"), match.end()):  # A is listed with others
            ambiguous = True
        may_be_pronoun = introduced and is_subject and not ambiguous
        same_sentence = "." not in text[last_named : match.start()]
        introduced, last_named = True, match.start()
        if may_be_pronoun and (same_sentence or rng.chance(pronoun_rate)):
            return pronoun
        return main.name + possessive

    named = _PERSON.sub(refer, text)
    if main is NARRATOR:
        named = named.replace("does I ", "do I ").replace("I now >have", "I now have")
        named = named.replace("I has", "I have").replace("I >have", "I have")
        if _FAULTY_NARRATOR.search(named):
            raise BadDraw("the wording needs a third person")
    return named


def draw_words(
    tables: tuple[str, ...], own_tables: Mapping[str, str], rng: StableRandom
) -> dict[str, str]:
    """Draw the words of a story from the named `tables`, and return them by placeholder.

    A table, in `own_tables` or else in `wording/tables.yaml`, has rows of words that go together.
    Three rows of each table are drawn. For a column `items`, they give `items`, `items2` and
    `items3`. A column `items/item` gives the singulars `item`, `item2` and `item3` too.
    """
    words = {}
    for table in tables:
        columns, rows = _read_table(own_tables.get(table) or read_wording("tables")[table])
        for suffix, row in zip(("", "2", "3"), rng.sample(rows, 3), strict=True):
            for column, cell in zip(columns, row, strict=True):
                name, _, singular_name = column.partition("/")
                words[name + suffix] = word = choose_options(cell, rng)
                if singular_name:
                    words[singular_name + suffix] = singular(word)
    return words


@cache
def _read_table(content: str) -> tuple[list[str], list[list[str]]]:
    """Split the content of a table into its column names and its rows."""
    columns, *rows = (line.split("; ") for line in lines(content))
    return columns, rows

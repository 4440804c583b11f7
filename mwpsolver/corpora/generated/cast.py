"""The people, things, places and units of one story."""

from dataclasses import dataclass
from functools import cache

from mwpsolver.corpora.generated.dice import Dice
from mwpsolver.corpora.generated.grammar import choose_options, singular
from mwpsolver.corpora.generated.schemas import lines, read_wording


@dataclass(frozen=True)
class Person:
    name: str
    he: str
    him: str
    his: str
    relative: bool = False
    """The name says how the main person knows this one: "sister"."""

    @property
    def is_adult(self) -> bool:
        return self.name.startswith(("Mr", "Ms", "Miss", "Grand", "Aunt", "Uncle"))


NARRATOR = Person("I", "I", "me", "my")
_PRONOUNS = {"female": ("she", "her", "her"), "male": ("he", "him", "his")}


def draw_people(dice: Dice, may_narrate: bool, children_only: bool) -> dict[str, Person]:
    """A is the main person."""
    people: dict[str, Person] = {}
    for role in "ABC":
        while role not in people:
            gender = dice.pick(list(_PRONOUNS))
            relative = role == "B" and dice.chance(0.15)
            names = read_wording("people")["relatives" if relative else "names"][gender]
            name = dice.pick(names.split(", "))
            person = Person(name, *_PRONOUNS[gender], relative)
            if person not in people.values() and not (children_only and person.is_adult):
                people[role] = person
    return people | {"A": NARRATOR} if may_narrate and dice.chance(0.08) else people


def draw_words(tables: tuple[str, ...], dice: Dice) -> dict[str, str]:
    """A row of each table. Two more rows give `items2`, `items3` and the like."""
    words = {}
    for table in tables:
        columns, rows = _table(table)
        for suffix, row in zip(("", "2", "3"), dice.sample(rows, 3), strict=True):
            for column, cell in zip(columns, row, strict=True):
                name, _, singular_name = column.partition("/")
                words[name + suffix] = word = choose_options(cell, dice)
                if singular_name:
                    words[singular_name + suffix] = singular(word)
    return words


@cache
def _table(name: str) -> tuple[list[str], list[list[str]]]:
    columns, *rows = (line.split("; ") for line in lines(read_wording("tables")[name]))
    return columns, rows

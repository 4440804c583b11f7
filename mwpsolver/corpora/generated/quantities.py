"""The quantities of a story, and deriving a question's equation from their relations."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom
from mwpsolver.corpora.generated.schemas import StoryPiece
from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import (
    Leaf,
    Node,
    Operation,
    Slot,
    Unknown,
    X,
    map_leaves,
    number,
    unknowns,
)

# Such as `price 2..9 as money`, or `total = price * count`.
_DEFINITION = re.compile(r"(?P<name>\w+) (?P<rule>.+?)(?: as (?P<form>\S+))?")
_RANGE = re.compile(r"(?P<low>.+)\.\.(?P<high>.+?)(?: by (?P<step>.+))?")  # `5..50 by 5`
# A value of one of these forms must be whole when multiplied by this. Other forms have no limit.
_PRECISION = {"whole": 1, "times": 1, "cents": 1, "clock": 1, "money": 100, "decimal": 1000}
_parse = cache(parse)


@dataclass
class Quantities:
    """The named quantities of one story. `quantities[name]` gives the value of one."""

    values: dict[Unknown, Fraction] = field(default_factory=dict)
    forms: dict[str, str] = field(default_factory=dict)
    """How each quantity is written, by its name: as money, as a percentage and so on."""
    drawn: list[str] = field(default_factory=list)
    """The names of the quantities that were drawn at random, and not defined by a formula."""
    relations: list[Node] = field(default_factory=list)
    """The equations that hold between the quantities, with an `Unknown` for each name."""

    @classmethod
    def draw(cls, story: StoryPiece, words: Mapping[str, str], rng: StableRandom) -> "Quantities":
        """Draw a value for each quantity of a story.

        Args:
            story: Defines the quantities, in its `let` and `also`.
            words: The words that were drawn for the story, by placeholder. Some are numbers: a
                name in a formula that is no quantity is looked up here, as the `low` and `high`
                of `start low..high` are.
            rng: Makes the random choices.

        Raises:
            BadDraw: A value is not positive, or does not fit its form.
        """
        quantities = cls()
        for definition in story.let:
            quantities._define(definition, words, rng)
        quantities.relations += [quantities._formula(text, words) for text in story.also]
        return quantities

    def __getitem__(self, name: str) -> Fraction:
        return self.values[Unknown(name)]

    def _define(self, definition: str, words: Mapping[str, str], rng: StableRandom) -> None:
        """Add the quantity of one definition, computed by its formula or drawn from its range."""
        match = _DEFINITION.fullmatch(definition)
        assert match, definition
        name, rule, form = match["name"], match["rule"], match["form"] or "whole"

        def value_of(text: str) -> Fraction:
            return evaluate(self._formula(text, words), self.values)

        if rule.startswith("= "):
            value = value_of(rule[2:])
            self.relations.append(Operation("=", Unknown(name), self._formula(rule[2:], words)))
        else:
            self.drawn.append(name)
            option = rng.pick(rule.split(", "))
            if span := _RANGE.fullmatch(option):
                low, high, step = (value_of(text or "1") for text in span.groups())
                if high < low:
                    raise BadDraw(f"{name} has an empty range")
                value = low + step * rng.below((high - low) // step + 1)
            else:
                value = value_of(option)
        if value <= 0 or (form in _PRECISION and (value * _PRECISION[form]).denominator != 1):
            raise BadDraw(f"{name} cannot be {value}")
        self.values[Unknown(name)], self.forms[name] = value, form

    def _formula(self, text: str, words: Mapping[str, str]) -> Node:
        """Parse a formula, and replace each name that is no quantity by its number in `words`."""

        def constant(leaf: Leaf) -> Node:
            if isinstance(leaf, Unknown) and leaf.name not in self.forms:
                return number(Fraction(words[leaf.name]))
            return leaf

        return map_leaves(_parse(text), constant)


class Derivation:
    """A derivation works back from a quantity, through the relations, to those that can be stated.

    With `start = packs * size` and `end = start - lost`, it finds `size` as `(end + lost) / packs`.

    Args:
        relations: The equations between the quantities. Each is used at most once.
        statable: The names of the quantities that the text may state.
        rng: Decides the order in which the relations are tried.
    """

    def __init__(self, relations: list[Node], statable: Collection[str], rng: StableRandom) -> None:
        self.unused_relations = rng.shuffled(relations)
        self.statable = statable
        self.worked_out: dict[str, Node | None] = {}
        """The expression of each quantity that had to be derived; None while it is in progress."""

    def expression(self, name: str) -> Node:
        """Return an expression for the quantity `name` over quantities that the text may state.

        It raises `BadDraw` if no unused relation can be solved for a quantity that is needed.
        """
        self.worked_out[name] = None
        in_progress = {Unknown(other) for other, tree in self.worked_out.items() if tree is None}
        for relation in self.unused_relations:
            if in_progress.intersection(unknowns(relation)) != {Unknown(name)}:
                continue
            if (solved := _solved_for(name, relation)) is not None:
                self.unused_relations.remove(relation)
                self.worked_out[name] = tree = map_leaves(solved, self._substitute)
                return tree
        raise BadDraw(f"nothing gives {name}")

    def _substitute(self, leaf: Leaf) -> Node:
        """Keep a number or a statable quantity, and replace any other by its expression."""
        if not isinstance(leaf, Unknown):
            return leaf
        if leaf.name in self.statable and leaf.name not in self.worked_out:
            return leaf
        return self.worked_out.get(leaf.name) or self.expression(leaf.name)


@cache
def _solved_for(name: str, relation: Node) -> Node | None:
    """Solve a relation for one name: `end = start - lost` for `start` gives `end + lost`.

    `isolate` takes one unknown, so the other names are turned into slots and back.
    """
    names: list[Leaf] = [*unknowns(relation)]

    def to_slot(leaf: Leaf) -> Node:
        if not isinstance(leaf, Unknown):
            return leaf
        return X if leaf.name == name else Slot(names.index(leaf))

    solved = isolate(map_leaves(relation, to_slot))
    if solved is None:
        return None
    return map_leaves(solved, lambda leaf: names[leaf.index] if isinstance(leaf, Slot) else leaf)

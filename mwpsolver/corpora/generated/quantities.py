"""The model of a story: its quantities, and the relations from which an equation is derived."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from mwpsolver.corpora.generated.dice import Dice, Misfit
from mwpsolver.corpora.generated.schemas import Part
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

_DEFINITION = re.compile(r"(?P<name>\w+) (?P<rule>.+?)(?: as (?P<form>\S+))?")
_RANGE = re.compile(r"(?P<low>.+)\.\.(?P<high>.+?)(?: by (?P<step>.+))?")
# A value times this is whole. Fractions may be anything.
_PRECISION = {"whole": 1, "times": 1, "cents": 1, "clock": 1, "money": 100, "decimal": 1000}
_parse = cache(parse)


@dataclass
class Quantities:
    values: dict[Unknown, Fraction] = field(default_factory=dict)
    forms: dict[str, str] = field(default_factory=dict)
    """How each is written: as money, as a percentage and so on."""
    drawn: list[str] = field(default_factory=list)
    """Those that no formula defines."""
    relations: list[Node] = field(default_factory=list)

    @classmethod
    def draw(cls, story: Part, words: Mapping[str, str], dice: Dice) -> "Quantities":
        """A name in a formula that is no quantity is a constant from the story's tables."""
        quantities = cls()
        for definition in story.let:
            quantities._define(definition, words, dice)
        quantities.relations += [quantities._formula(text, words) for text in story.also]
        return quantities

    def __getitem__(self, name: str) -> Fraction:
        return self.values[Unknown(name)]

    def _define(self, definition: str, words: Mapping[str, str], dice: Dice) -> None:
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
            option = dice.pick(rule.split(", "))
            if span := _RANGE.fullmatch(option):
                low, high, step = (value_of(text or "1") for text in span.groups())
                if high < low:
                    raise Misfit(f"{name} has an empty range")
                value = low + step * dice.below((high - low) // step + 1)
            else:
                value = value_of(option)
        if value <= 0 or (form in _PRECISION and (value * _PRECISION[form]).denominator != 1):
            raise Misfit(f"{name} cannot be {value}")
        self.values[Unknown(name)], self.forms[name] = value, form

    def _formula(self, text: str, words: Mapping[str, str]) -> Node:
        def constant(leaf: Leaf) -> Node:
            if isinstance(leaf, Unknown) and leaf.name not in self.forms:
                return number(Fraction(words[leaf.name]))
            return leaf

        return map_leaves(_parse(text), constant)


class Derivation:
    """Works back from the unknown, through the relations, to quantities that can be stated."""

    def __init__(self, relations: list[Node], statable: Collection[str], dice: Dice) -> None:
        self.unused = dice.shuffled(relations)
        self.statable = statable
        self.worked_out: dict[str, Node | None] = {}
        """The unknown and the quantities on the way to it; None while one is in progress."""

    def expression(self, name: str) -> Node:
        """`name` in terms of stated quantities."""
        self.worked_out[name] = None
        waiting = {Unknown(other) for other, tree in self.worked_out.items() if tree is None}
        for relation in self.unused:
            if waiting.intersection(unknowns(relation)) != {Unknown(name)}:
                continue
            if (solved := _solved_for(name, relation)) is not None:
                self.unused.remove(relation)
                self.worked_out[name] = tree = map_leaves(solved, self._known)
                return tree
        raise Misfit(f"nothing gives {name}")

    def _known(self, leaf: Leaf) -> Node:
        if not isinstance(leaf, Unknown):
            return leaf
        if leaf.name in self.statable and leaf.name not in self.worked_out:
            return leaf
        return self.worked_out.get(leaf.name) or self.expression(leaf.name)


@cache
def _solved_for(name: str, relation: Node) -> Node | None:
    names: list[Leaf] = [*unknowns(relation)]

    def to_slot(leaf: Leaf) -> Node:
        if not isinstance(leaf, Unknown):
            return leaf
        return X if leaf.name == name else Slot(names.index(leaf))

    solved = isolate(map_leaves(relation, to_slot))
    if solved is None:
        return None
    return map_leaves(solved, lambda leaf: names[leaf.index] if isinstance(leaf, Slot) else leaf)

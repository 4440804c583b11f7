"""When two equations say the same thing."""

import random
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache

from mwpsolver import limits
from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import (
    COMMUTATIVE,
    Node,
    Number,
    Operation,
    Slot,
    Unknown,
    X,
    is_equation,
    map_leaves,
    unknowns,
    walk,
)

_PROBES = [
    Number(Fraction(value))
    for value in random.Random(0).sample(range(10**5, 10**6), limits.NUMBERS_PER_PROBLEM)
]
_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}


@lru_cache(maxsize=1 << 16)
def meaning(template: Node) -> Hashable:
    """A key shared by the templates whose solutions are the same function of their slots.

    Rational functions that agree at a random point are almost surely equal, so this finds
    `a+b` and `b+a`, and also `x+a=b` and `x=b-a`, with no rewriting rules. A template that has
    no solution at that point equals only itself.
    """
    probed = map_leaves(template, lambda it: _PROBES[it.index] if isinstance(it, Slot) else it)
    return tuple(sorted(try_solve(probed))) or template


def standardise(tree: Node) -> Node:
    """Name the unknowns x, y, z, x3, … by first appearance, and make an expression `x=…`."""
    if not is_equation(tree):
        return Operation("=", X, tree)
    names = {old: _unknown_at(index) for index, old in enumerate(unknowns(tree))}
    return map_leaves(tree, lambda leaf: names[leaf] if isinstance(leaf, Unknown) else leaf)


def _unknown_at(index: int) -> Unknown:
    return Unknown("xyz"[index] if index < 3 else f"x{index}")


def isolate(tree: Node) -> Node | None:
    """The expression that an equation's unknown equals, where it occurs just once."""
    if not is_equation(tree):
        return tree
    occurrences = sum(isinstance(node, Unknown) for node in walk(tree))
    if not isinstance(tree, Operation) or tree.operator != "=" or occurrences != 1:
        return None
    inside, other = (tree.left, tree.right) if unknowns(tree.left) else (tree.right, tree.left)
    while isinstance(inside, Operation):
        sign, left, right = inside.operator, inside.left, inside.right
        if sign not in _INVERSE:
            return None
        if unknowns(left):
            inside, other = left, Operation(_INVERSE[sign], other, right)
        elif sign in COMMUTATIVE:
            inside, other = right, Operation(_INVERSE[sign], other, left)
        else:
            inside, other = right, Operation(sign, left, other)
    return other

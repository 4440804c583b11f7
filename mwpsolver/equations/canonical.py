"""When two equations say the same thing."""

import random
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache

from mwpsolver.equations.arithmetic import apply
from mwpsolver.equations.functions import SYMMETRIC_FUNCTIONS, function_of
from mwpsolver.equations.solver import solve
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
    slots,
    unknown_at,
    unknowns,
    walk,
)
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError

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
    try:
        return tuple(sorted(solve(_probed(template))))
    except EquationError:
        return template


def _probed(tree: Node) -> Node:
    """The tree at the random point, with a stand-in for each call that depends on a slot."""
    if not isinstance(tree, Operation):
        return _PROBES[tree.index] if isinstance(tree, Slot) else tree
    name = function_of(tree)
    if name is None or not slots(tree):
        return Operation(tree.operator, _probed(tree.left), _probed(tree.right))
    if name in SYMMETRIC_FUNCTIONS:
        return Number(_stand_in(name, *sorted(set(map(_value_at_probe, _members(tree, name))))))
    left, right = _value_at_probe(tree.left), _value_at_probe(tree.right)
    if name == "sqrt":
        return Number(_stand_in(name, left))
    quotient = apply("/", left, right)
    if name == "mod":
        return Number(left - right * _stand_in("floor", quotient))
    return Number(_stand_in(name, quotient))


def _value_at_probe(tree: Node) -> Fraction:
    return solve(_probed(tree))[0]


def _members(tree: Node, name: str) -> list[Node]:
    if isinstance(tree, Operation) and tree.operator == name:
        return _members(tree.left, name) + _members(tree.right, name)
    return [tree]


def _stand_in(name: str, *arguments: Fraction) -> Fraction:
    """A random number that depends on the function and on its arguments alone.

    The true values say too little: at a random point most gcds are 1, half of the floors are 0,
    and no root is exact.
    """
    seed = " ".join([name, *map(str, arguments)])
    return Fraction(random.Random(seed).randrange(10**11, 10**12))


def standardise(tree: Node) -> Node:
    """Name the unknowns x, y, z, x3, … by first appearance, and make an expression `x=…`."""
    if not is_equation(tree):
        return Operation("=", X, tree)
    names = {old: unknown_at(index) for index, old in enumerate(unknowns(tree))}
    return map_leaves(tree, lambda leaf: names[leaf] if isinstance(leaf, Unknown) else leaf)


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

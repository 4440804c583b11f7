"""The spellings of an equation: normal forms, commuted forms, and the one that a scorer reads.

A scorer is a model that rates candidate equations for a problem. In the examples, `#0` is the slot
for the first number of the text, `#1` that for the second, and so on.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import permutations
from typing import NamedTuple

from mwpsolver.equations.canonical import isolate, meaning
from mwpsolver.equations.functions import SYMMETRIC_FUNCTIONS, call
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import (
    Node,
    Number,
    Operation,
    Slot,
    Unknown,
    equations_of,
    map_leaves,
    number,
    split_asked,
    system_of,
    unknown_at,
    unknowns,
    walk,
)

_ZERO = number(0)
_MOST_RENAMED_UNKNOWNS = 4  # every order of them is tried


class _Signed(NamedTuple):
    """A term of a sum or a factor of a product, and whether it is subtracted or divided by."""

    inverted: bool
    tree: Node


@lru_cache(maxsize=1 << 16)
def normal_form(tree: Node) -> Node:
    """Put the terms and factors of an expression in a fixed order: `#2-(#1-#0)` gives `#0+#2-#1`.

    Added terms come before subtracted ones, each in the order of the text. All divisors go into one
    division, so `#1/#0/#2` gives `#1/(#0*#2)`.
    """
    return next(commuted_forms(tree))


def commuted_forms(tree: Node, regroup: bool = False) -> Iterator[Node]:
    """Yield the normal form of `tree`, and then every other order of its terms and factors.

    No sum starts with a subtracted term, divisors stay last, and a function's arguments come in
    their normal form only. With `regroup`, a `tree` that is a sum and subtracts nothing also comes
    in each of its bracketings.
    """
    if not isinstance(tree, Operation):
        yield tree
    elif tree.operator in ("+", "-"):
        for terms in _all_orders(signed_terms(tree)):
            if regroup and not any(negated for negated, _ in terms):
                yield from _bracketings("+", [term for _, term in terms])
            elif not terms[0].inverted:
                yield reduce(_add_term, terms[1:], terms[0].tree)
    elif tree.operator in ("*", "/"):
        factors = list(_flatten(tree, "*", "/"))
        for above in _all_orders(factor for factor in factors if not factor.inverted):
            for below in _all_orders(factor for factor in factors if factor.inverted):
                yield Operation("/", _product(above), _product(below)) if below else _product(above)
    elif tree.operator in SYMMETRIC_FUNCTIONS:
        arguments = sorted(_flatten(tree, tree.operator, inverse=None), key=_sort_key)
        yield call(tree.operator, [normal_form(argument) for _, argument in arguments])
    else:
        yield Operation(tree.operator, normal_form(tree.left), normal_form(tree.right))


def signed_terms(tree: Node) -> Iterator[_Signed]:
    """Yield the terms of a sum, each with whether it is subtracted."""
    return _flatten(tree, "+", "-")


def with_commuted_forms(originals: Sequence[Node]) -> Iterator[Node]:
    """Yield all the `originals`, then their commuted forms, and then the regrouped ones.

    In this order, a cut of the list loses other spellings before it loses an original. A tree may
    come more than once.
    """
    yield from originals
    for regroup in (False, True):
        yield from (form for tree in originals for form in commuted_forms(tree, regroup))


def _flatten(
    tree: Node, operator: str, inverse: str | None, inverted: bool = False
) -> Iterator[_Signed]:
    """Yield the operands of a chain of `operator` and `inverse`: `a-(b-c)` has a, -b and c."""
    if isinstance(tree, Operation) and tree.operator in (operator, inverse):
        yield from _flatten(tree.left, operator, inverse, inverted)
        yield from _flatten(tree.right, operator, inverse, inverted != (tree.operator == inverse))
    else:
        yield _Signed(inverted, tree)


def _all_orders(members: Iterable[_Signed]) -> Iterator[list[_Signed]]:
    """Yield every order and spelling of the members, lazily, with the normal form's first."""
    for order in permutations(sorted(members, key=_sort_key)):
        yield from _commuted_members(order)


def _commuted_members(members: Sequence[_Signed]) -> Iterator[list[_Signed]]:
    """Yield the members in their given order, with every combination of their commuted forms."""
    if not members:
        yield []
        return
    inverted, first = members[0]
    for form in commuted_forms(first):
        yield from ([_Signed(inverted, form), *rest] for rest in _commuted_members(members[1:]))


def _sort_key(member: _Signed) -> tuple[bool, list[float], str]:
    """Sort added or multiplied members first, then by their slots, with slotless ones last."""
    inverted, tree = member
    slots = sorted(node.index for node in walk(tree) if isinstance(node, Slot))
    constants = sorted(float(node.value) for node in walk(tree) if isinstance(node, Number))
    # The text only breaks ties, as between x and y, or between a*b and a/b.
    return inverted, [*slots, math.inf, *constants], to_text(normal_form(tree))


def _bracketings(operator: str, members: Sequence[Node]) -> Iterator[Node]:
    """Yield every way to bracket the members, starting with `(a+b)+c`."""
    if len(members) == 1:
        yield members[0]
    for cut in reversed(range(1, len(members))):
        for left in _bracketings(operator, members[:cut]):
            for right in _bracketings(operator, members[cut:]):
                yield Operation(operator, left, right)


def _add_term(total: Node, term: _Signed) -> Node:
    return Operation("-" if term.inverted else "+", total, term.tree)


def _product(factors: Sequence[_Signed]) -> Node:
    return reduce(partial(Operation, "*"), (factor for _, factor in factors))


@lru_cache(maxsize=1 << 16)
def standard_spelling(template: Node) -> Node:
    """Rewrite an expression, an equation or a system in the one way that a scorer reads it.

    An equation whose unknown can be isolated becomes the normal form of that unknown's
    expression. In any other, each term goes to the side where it is added, and the order of sides,
    equations and unknowns is fixed. What a system asks stays last. Brackets are not multiplied
    out: see `as_proposed`.
    """
    expression = isolate(template)
    if expression is not None:
        return normal_form(expression)
    names = unknowns(template)
    orders = permutations(names) if len(names) <= _MOST_RENAMED_UNKNOWNS else [tuple(names)]
    return min((_standard_system(_renamed(template, order)) for order in orders), key=to_text)


def as_proposed(gold: Node, proposed: Iterable[Node]) -> Node:
    """Return the first proposed template that means what `gold` does, or else `gold` itself.

    So a gold `a*b+a*c` is not added to candidates that already have `a*(b+c)`.
    """
    wanted = meaning(gold)
    return next((template for template in proposed if meaning(template) == wanted), gold)


def _renamed(system: Node, order: Iterable[Unknown]) -> Node:
    """Rename the unknowns to the standard names, taking them in the given order."""
    names = {old: unknown_at(index) for index, old in enumerate(order)}
    return map_leaves(system, lambda leaf: names[leaf] if isinstance(leaf, Unknown) else leaf)


def _standard_system(system: Node) -> Node:
    given, asked = split_asked(system)
    equations = sorted(map(_standard_equation, equations_of(given)), key=to_text)
    return system_of(equations if asked is None else [*equations, normal_form(asked)])


def _standard_equation(equation: Node) -> Node:
    """Move each term to the side where it is added, and put the two sides in a fixed order."""
    assert isinstance(equation, Operation)
    terms = list(signed_terms(Operation("-", equation.left, equation.right)))
    added = _sum_of([term for is_subtracted, term in terms if not is_subtracted])
    subtracted = _sum_of([term for is_subtracted, term in terms if is_subtracted])
    return Operation("=", *sorted([added, subtracted], key=to_text))


def _sum_of(terms: list[Node]) -> Node:
    terms = [term for term in terms if term != _ZERO]
    return normal_form(reduce(partial(Operation, "+"), terms)) if terms else _ZERO

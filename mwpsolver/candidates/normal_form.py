"""One spelling for expressions that differ only in the order and grouping of terms and factors."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import permutations

from mwpsolver.equations.functions import SYMMETRIC_FUNCTIONS, call
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Node, Number, Operation, Slot, walk

_Signed = tuple[bool, Node]
"""A term or a factor, and whether it is subtracted or divided by."""


@lru_cache(maxsize=1 << 16)
def normal_form(tree: Node) -> Node:
    """Positive terms before negative ones, each in text order; all divisors in one division."""
    return next(commuted_forms(tree))


def commuted_forms(tree: Node, regroup: bool = False) -> Iterator[Node]:
    """The normal form, and then every other order of its terms and factors.

    With `regroup`, a sum that subtracts nothing also comes in each of its bracketings.
    """
    if not isinstance(tree, Operation):
        yield tree
    elif tree.operator in ("+", "-"):
        for terms in _orders(signed_terms(tree)):
            if regroup and not any(negated for negated, _ in terms):
                yield from _groupings("+", [term for _, term in terms])
            elif not terms[0][0]:
                yield reduce(_add_term, terms[1:], terms[0][1])
    elif tree.operator in ("*", "/"):
        factors = list(_flatten(tree, "*", "/"))
        for above in _orders(factor for factor in factors if not factor[0]):
            for below in _orders(factor for factor in factors if factor[0]):
                yield Operation("/", _product(above), _product(below)) if below else _product(above)
    elif tree.operator in SYMMETRIC_FUNCTIONS:
        arguments = sorted(_flatten(tree, tree.operator, inverse=None), key=_place)
        yield call(tree.operator, [normal_form(argument) for _, argument in arguments])
    else:
        yield Operation(tree.operator, normal_form(tree.left), normal_form(tree.right))


def signed_terms(tree: Node) -> Iterator[_Signed]:
    """Yield the terms of a sum, each with whether it is subtracted."""
    return _flatten(tree, "+", "-")


def with_commuted_forms(originals: Sequence[Node]) -> Iterator[Node]:
    """All the originals go first, so that a cut at some length loses only spellings."""
    yield from originals
    for regroup in (False, True):
        yield from (form for tree in originals for form in commuted_forms(tree, regroup))


def _flatten(
    tree: Node, operator: str, inverse: str | None, inverted: bool = False
) -> Iterator[_Signed]:
    if isinstance(tree, Operation) and tree.operator in (operator, inverse):
        yield from _flatten(tree.left, operator, inverse, inverted)
        yield from _flatten(tree.right, operator, inverse, inverted != (tree.operator == inverse))
    else:
        yield inverted, tree


def _orders(members: Iterable[_Signed]) -> Iterator[list[_Signed]]:
    """Text order first. Lazily, because a long sum has very many."""
    for order in permutations(sorted(members, key=_place)):
        yield from _spellings(order)


def _spellings(members: Sequence[_Signed]) -> Iterator[list[_Signed]]:
    if not members:
        yield []
        return
    inverted, first = members[0]
    for form in commuted_forms(first):
        yield from ([(inverted, form), *rest] for rest in _spellings(members[1:]))


def _place(member: _Signed) -> tuple[bool, list[float], str]:
    """Positive members by their quantities, those with constants alone, then negative ones."""
    inverted, tree = member
    slots = sorted(node.index for node in walk(tree) if isinstance(node, Slot))
    constants = sorted(float(node.value) for node in walk(tree) if isinstance(node, Number))
    # The text only breaks ties, as between x and y, or between a*b and a/b.
    return inverted, [*slots, math.inf, *constants], to_text(normal_form(tree))


def _groupings(operator: str, members: Sequence[Node]) -> Iterator[Node]:
    """From the left first."""
    if len(members) == 1:
        yield members[0]
    for cut in reversed(range(1, len(members))):
        for left in _groupings(operator, members[:cut]):
            for right in _groupings(operator, members[cut:]):
                yield Operation(operator, left, right)


def _add_term(total: Node, term: _Signed) -> Node:
    return Operation("-" if term[0] else "+", total, term[1])


def _product(factors: Sequence[_Signed]) -> Node:
    return reduce(partial(Operation, "*"), (factor for _, factor in factors))

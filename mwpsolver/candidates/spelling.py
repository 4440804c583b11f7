"""One standard spelling of candidates, so that a scorer cannot tell their label from their form.

The search writes `a+b`, a data set's gold equation may be `b+a` or `x-a=b`, and a decoder copies
the gold equations. A scorer that read them as they are would learn that `b+a` is always right.
"""

from collections.abc import Iterable
from functools import lru_cache, partial, reduce
from itertools import permutations

from mwpsolver.candidates.normal_form import normal_form, signed_terms
from mwpsolver.equations.canonical import isolate, meaning
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import (
    Node,
    Operation,
    Unknown,
    equations_of,
    map_leaves,
    number,
    unknown_at,
    unknowns,
)

_ZERO = number(0)
_MOST_RENAMED_UNKNOWNS = 4  # every order of them is tried


@lru_cache(maxsize=1 << 16)
def standard_spelling(template: Node) -> Node:
    """Rewrite an expression, an equation or a system in the one way that a scorer reads it.

    An equation whose unknown can be isolated becomes the normal form of that unknown's
    expression. In any other, each term goes to the side where it is added, and the order of sides,
    equations and unknowns is fixed. Brackets are not multiplied out: see `as_proposed`.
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
    equations = sorted(map(_standard_equation, equations_of(system)), key=to_text)
    return reduce(partial(Operation, ";"), equations)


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

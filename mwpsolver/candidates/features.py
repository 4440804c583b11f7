"""Features of a candidate: the roles of its numbers, and how plausible its value is.

A candidate is a template that may solve a problem: an expression or equation over slots, where `#0`
is the first number of the text and `#1` the second.
"""

from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, Slot, decimal_places, walk
from mwpsolver.problems.problem import Problem

FEATURES = 16
"""The number of features that `ValueFeatures` gives a candidate."""


class _Place(IntEnum):
    TERM = 0  # a in a+b*c
    FACTOR = 1  # b in a+b*c
    DIVISOR = 2  # b in a/b
    TERM_OF_A_FACTOR = 3  # a in (a+b)*c
    TERM_OF_A_DIVISOR = 4  # b in a/(b+c)


_IN_A_SUM = {_Place.FACTOR: _Place.TERM_OF_A_FACTOR, _Place.DIVISOR: _Place.TERM_OF_A_DIVISOR}
_DIVISIONS = ("/", "ceil", "floor", "mod")

UNUSED = 0
"""The role of a number that an expression does not use."""
ROLES = 1 + 2 * len(_Place)
"""The number of roles: unused, and each place with either sign. Saved weights fix their ids."""


def roles_in(expression: Node) -> dict[Leaf, int]:
    """Give each leaf of `expression` the id of its role, from 1 to `ROLES - 1`.

    A role says whether the leaf is a term, a factor or a divisor, and whether it is subtracted. In
    `a-b/c`, `c` is a subtracted divisor. A leaf that occurs twice has its last role.
    """
    return dict(_roles(expression, _Place.TERM, is_subtracted=False))


def _roles(tree: Node, place: _Place, is_subtracted: bool) -> Iterator[tuple[Leaf, int]]:
    if not isinstance(tree, Operation):
        yield tree, 1 + 2 * place + is_subtracted
    elif tree.operator in ("+", "-"):
        place = _IN_A_SUM.get(place, place)
        yield from _roles(tree.left, place, is_subtracted)
        yield from _roles(tree.right, place, is_subtracted != (tree.operator == "-"))
    else:
        left_divides = place in (_Place.DIVISOR, _Place.TERM_OF_A_DIVISOR)
        right_divides = left_divides != (tree.operator in _DIVISIONS)
        for side, divides in ((tree.left, left_divides), (tree.right, right_divides)):
            yield from _roles(side, _Place.DIVISOR if divides else _Place.FACTOR, is_subtracted)


class Shape(NamedTuple):
    """The properties of a template that do not depend on the values in its slots."""

    roles: dict[Leaf, int]
    slots: frozenset[int]
    repeats_a_slot: bool
    has_constant: bool
    divisions: tuple[tuple[int, int], ...]
    """The dividend's and the divisor's slot, wherever one slot is divided by another."""


@lru_cache(maxsize=1 << 16)
def shape_of(template: Node) -> Shape:
    """Work out the `Shape` of `template`. It is cached, since problems share many templates."""
    leaves, divisions = [], []
    for node in walk(template):
        match node:
            case Operation("/", Slot(dividend), Slot(divisor)):
                divisions.append((dividend, divisor))
            case _ if not isinstance(node, Operation):
                leaves.append(node)
    slots = [leaf.index for leaf in leaves if isinstance(leaf, Slot)]
    return Shape(
        roles_in(template),
        frozenset(slots),
        repeats_a_slot=len(slots) > len(set(slots)),
        has_constant=any(isinstance(leaf, Number) for leaf in leaves),
        divisions=tuple(divisions),
    )


class ValueFeatures:
    """Yes-or-no features that say how plausible a candidate's value is as an answer to `problem`.

    They ask, for example, whether it is whole, negative or larger than every given number, and
    whether numbers are left unused. Saved weights depend on their order and meaning.
    """

    def __init__(self, problem: Problem) -> None:
        self.given = problem.values or [Fraction(0)]
        self.smallest, self.largest = min(self.given), max(self.given)
        self.fractional = {slot for slot, value in enumerate(self.given) if value.denominator > 1}
        forms = dict(enumerate(quantity.form for quantity in problem.quantities))
        self.in_words = {slot for slot, form in forms.items() if form == "word"}
        self.in_digits = forms.keys() - self.in_words

    def __call__(self, shape: Shape, answer: Values) -> list[bool]:
        """Compute the `FEATURES` features of one candidate.

        Args:
            shape: The `shape_of` its template.
            answer: The values of its unknowns, in ascending order. There is at least one.
        """
        lowest, highest = answer[0], answer[-1]
        digits_unused = len(self.in_digits - shape.slots)
        whole = all(value.denominator == 1 for value in answer)
        places = [] if whole else list(map(decimal_places, answer))
        return [
            whole,
            not whole and self.fractional.isdisjoint(shape.slots),  # from whole numbers alone
            None in places,  # endless decimals, as of 1/3
            any(count and count > 2 for count in places),
            lowest.numerator < 0,  # negative
            not all(answer),  # zero
            any(value in self.given for value in answer),
            highest > self.largest,
            highest < self.smallest,
            highest.numerator < highest.denominator,  # below 1
            digits_unused > 0,
            digits_unused > 1,
            not self.in_words <= shape.slots,  # a number word is unused
            shape.repeats_a_slot,
            shape.has_constant,
            not whole or any(self._has_remainder(*slots) for slots in shape.divisions),
        ]

    def _has_remainder(self, dividend: int, divisor: int) -> bool:
        return bool(self.given[divisor] and self.given[dividend] % self.given[divisor])

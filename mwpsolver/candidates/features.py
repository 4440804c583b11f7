"""Features of a candidate: the roles of its numbers, and how plausible its value is.

A candidate is a template that may solve a problem: an expression or equation over slots, where `#0`
is the first number of the text and `#1` the second.
"""

from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from itertools import starmap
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

    slot_roles: bytes
    """The role of each slot, up to the last that it uses."""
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
    roles = roles_in(template)
    return Shape(
        bytes(roles.get(Slot(index), UNUSED) for index in range(max(slots, default=-1) + 1)),
        roles,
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
        values = problem.values or [Fraction(0)]
        # As numerators and denominators, which are several times as fast to compare.
        self.given = [value.as_integer_ratio() for value in values]
        self.smallest, self.largest = min(values).as_integer_ratio(), max(values).as_integer_ratio()
        self.fractional = {slot for slot, value in enumerate(values) if value.denominator > 1}
        forms = dict(enumerate(quantity.form for quantity in problem.quantities))
        self.in_words = {slot for slot, form in forms.items() if form == "word"}
        self.in_digits = forms.keys() - self.in_words

    def __call__(self, shape: Shape, answer: Values) -> bytes:
        """Compute the `FEATURES` features of one candidate, each as a byte that is 0 or 1.

        Args:
            shape: The `shape_of` its template.
            answer: The values of its unknowns, in ascending order. There is at least one.
        """
        whole, is_endless, has_many_places, is_zero, is_given = True, False, False, False, False
        for value in answer:
            top, bottom = ratio = value.as_integer_ratio()
            is_zero |= not top
            is_given |= ratio in self.given
            if bottom > 1:
                whole, places = False, decimal_places(value)
                is_endless |= places is None
                has_many_places |= places is not None and places > 2
        # From here on, `top / bottom` is the last value, and so the highest.
        digits_unused = len(self.in_digits - shape.slots)
        features = (
            whole,
            not whole and self.fractional.isdisjoint(shape.slots),  # from whole numbers alone
            is_endless,  # as 1/3 is
            has_many_places,
            answer[0].numerator < 0,
            is_zero,
            is_given,
            top * self.largest[1] > self.largest[0] * bottom,  # above every given number
            top * self.smallest[1] < self.smallest[0] * bottom,  # below every given number
            top < bottom,  # below 1
            digits_unused > 0,
            digits_unused > 1,
            not self.in_words <= shape.slots,  # a number word is unused
            shape.repeats_a_slot,
            shape.has_constant,
            not whole or any(starmap(self._has_remainder, shape.divisions)),
        )
        return bytes(features)

    def _has_remainder(self, dividend: int, divisor: int) -> bool:
        (a, b), (c, d) = self.given[dividend], self.given[divisor]
        return bool(c and a * d % (b * c))

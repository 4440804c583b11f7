"""Features of a candidate: the roles of its numbers, and how plausible its value is."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from mwpsolver.candidates.roles import roles_in
from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, Slot, decimal_places, walk
from mwpsolver.problems.problem import Problem

FEATURES = 16
"""The number of features that `ValueFeatures` gives a candidate."""


class Shape(NamedTuple):
    """The properties of a template that do not depend on the values in its slots."""

    roles: dict[Leaf, int]
    slots: frozenset[int]
    repeats_a_slot: bool
    has_constant: bool
    divisions: tuple[tuple[int, int], ...]
    """The slots of each division of one of the text's numbers by another."""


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

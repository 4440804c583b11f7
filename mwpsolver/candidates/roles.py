"""The role that each number plays in an expression, such as being subtracted or divided by."""

from collections.abc import Iterator
from enum import IntEnum

from mwpsolver.equations.tree import Leaf, Node, Operation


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

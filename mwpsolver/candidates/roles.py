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
ROLES = 1 + 2 * len(_Place)
"""Being unused, and each place with either sign. Saved weights depend on their order."""


def roles_in(expression: Node) -> dict[Leaf, int]:
    """Number the role of each leaf, from 1. A leaf that occurs twice has its last role."""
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

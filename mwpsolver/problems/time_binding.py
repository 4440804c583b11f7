"""Binding an equation that has clock times as they are written, such as 300 for 5:00 after noon."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, Slot, fill, map_leaves, slots
from mwpsolver.problems.timeline import DAY, HALF_DAY
from mwpsolver.problems.tokens import Quantity

_TURNS = (12, 24, HALF_DAY, DAY)
"""What an equation adds to pass noon or midnight, in hours or in minutes."""


def with_times_as_written(template: Node, quantities: Sequence[Quantity]) -> Node:
    """Put unused clock times in the place of constants that are these times, a turn earlier.

    For "from 9:00 to 5:00", which is 540 and 1020, `300-#0` and `300+720-#0` both give `#1-#0`.

    Args:
        template: An equation whose other numbers are bound already.
        quantities: The text's quantities.

    Returns:
        A template with the same solution, or with a positive one in place of a negative one. If
        there is none, `template` itself.
    """
    times = {slot for slot, quantity in enumerate(quantities) if quantity.form == "clock"}
    unused = sorted(times - slots(template)) if times else []
    if not unused:
        return template

    def as_time(leaf: Leaf) -> Leaf:
        if isinstance(leaf, Number) and leaf.value not in _TURNS:
            for slot in unused:
                if quantities[slot].value - leaf.value in (HALF_DAY, DAY):
                    unused.remove(slot)
                    return Slot(slot)
        return leaf

    def solution(tree: Node) -> tuple[Fraction, ...]:
        return try_solve(fill(tree, [quantity.value for quantity in quantities]))

    moved, before = map_leaves(template, as_time), solution(template)
    if moved == template or not before:
        return template
    for candidate in (moved, *_without_a_turn(moved)):
        if solution(candidate) == before:
            return candidate
    return moved if min(before) < 0 < min(solution(moved), default=0) else template


def _without_a_turn(tree: Node) -> Iterator[Node]:
    """Yield each tree that lacks one added half day or day: `a+24` gives `a`."""
    if not isinstance(tree, Operation):
        return
    if tree.operator == "+":
        for one, other in ((tree.left, tree.right), (tree.right, tree.left)):
            match one:
                case Number(value) if value in _TURNS:
                    yield other
                case Operation("-", Number(value), start) if value in _TURNS:
                    yield Operation("-", other, start)
    yield from (Operation(tree.operator, left, tree.right) for left in _without_a_turn(tree.left))
    yield from (Operation(tree.operator, tree.left, right) for right in _without_a_turn(tree.right))

"""An expression as a series of steps, each of which joins two quantities into a new one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.tree import (
    ARITHMETIC,
    COMMUTATIVE,
    FUNCTIONS,
    Node,
    Operation,
    Slot,
    X,
    slots,
    walk,
)
from mwpsolver.support.errors import DataError

_MOST_CONSTANTS = 16  # each makes a pair with every quantity, at every step


class Deduction(NamedTuple):
    left: int
    right: int
    operator: int


class Deductions:
    """Quantities are numbered: the constants, then `slot_count` slots, then each step's result.

    A part of an expression without a slot, such as 1/3, is one constant.
    """

    def __init__(self, templates: Sequence[Node]) -> None:
        expressions = list(filter(None, map(_expression, templates)))
        if not expressions:
            raise DataError(
                "the deductive decoder learns from equations in which one unknown occurs once, "
                "and the training part has none"
            )
        uses = Counter(constant for tree in expressions for constant in _constants(tree))
        self.constants = [constant for constant, _ in uses.most_common(_MOST_CONSTANTS)]
        nodes = [node for tree in expressions for node in walk(tree)]
        used = {node.operator for node in nodes if isinstance(node, Operation)}
        self.operators = [operator for operator in (*ARITHMETIC, *FUNCTIONS) if operator in used]
        self.slot_count = max(node.index + 1 for node in nodes if isinstance(node, Slot))
        self._given = [*self.constants, *map(Slot, range(self.slot_count))]
        self.first_result = len(self._given)
        self.most_steps = max(len(self.write(tree) or ()) for tree in expressions)

    def write(self, template: Node) -> list[Deduction] | None:
        """Left operands first, and a repeated part once. None if these symbols do not suffice."""
        expression = _expression(template)
        if expression is None:
            return None
        numbers = {quantity: number for number, quantity in enumerate(self._given)}
        steps: list[Deduction] = []

        def number_of(node: Node) -> int:
            if node not in numbers and isinstance(node, Operation) and slots(node):
                operands = [number_of(node.left), number_of(node.right)]
                left, right = sorted(operands) if node.operator in COMMUTATIVE else operands
                numbers[node] = self.first_result + len(steps)
                steps.append(Deduction(left, right, self.operators.index(node.operator)))
            return numbers[node]

        try:
            number_of(expression)
        except (KeyError, ValueError):  # a constant, a slot or an operator that training lacked
            return None
        return steps

    def read(self, steps: Sequence[Sequence[int]]) -> Node:
        quantities = list(self._given)
        for left, right, operator in steps:
            quantities.append(
                Operation(self.operators[operator], quantities[left], quantities[right])
            )
        return Operation("=", X, quantities[-1])


def _expression(template: Node) -> Node | None:
    """What the unknown equals, if that takes a step."""
    expression = isolate(template)
    return expression if isinstance(expression, Operation) and slots(expression) else None


def _constants(tree: Node) -> Iterator[Node]:
    if not slots(tree):
        yield tree
    elif isinstance(tree, Operation):
        yield from _constants(tree.left)
        yield from _constants(tree.right)

"""Binding an equation to a text: replacing its numbers with slots, which gives a template.

A slot, such as `#0`, stands for one of the text's numbers (its quantities) by index.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from mwpsolver.equations.canonical import standardise
from mwpsolver.equations.functions import ROUNDINGS, call, is_unary
from mwpsolver.equations.tree import (
    Node,
    Number,
    Operation,
    Slot,
    decimal_places,
    number,
    written_fraction,
)
from mwpsolver.problems.time_binding import with_times_as_written
from mwpsolver.problems.tokens import Quantity


def bind(equation: Node, quantities: Sequence[Quantity]) -> Node:
    """Turn an equation into a template, by finding its numbers among a text's quantities.

    With the quantities 3 and 2, `days=3*7+2` gives `x=#0*7+#1`.

    Args:
        equation: An equation with numbers, or an expression.
        quantities: The text's quantities. The index of each is its slot.

    Returns:
        The template, with standard names for its unknowns. A number that the text lacks stays in it
        as a constant.
    """
    template = _Binder(quantities).bind(standardise(equation))
    return with_times_as_written(template, quantities)


def spell_mixed_numbers(equation: str, text: str) -> str:
    """Rewrite Math23K's `1(1/2)` in an equation as `(1+1/2)`, if the problem's text has it too.

    Otherwise it stays a product.
    """
    return re.sub(
        r"(?<![\d.])(\d+)\((\d+/\d+)\)",
        lambda match: f"({match[1]}+{match[2]})" if match[0] in text else match[0],
        equation,
    )


class _Binder:
    """The state of binding one equation. Each `matching_` method lists indices of quantities."""

    def __init__(self, quantities: Sequence[Quantity]) -> None:
        self.quantities = quantities
        self.used: set[int] = set()

    def bind(self, tree: Node) -> Node:
        if isinstance(tree, Number):
            return self.bind_number(tree)
        if not isinstance(tree, Operation):
            return tree
        if is_unary(tree):
            return Operation(tree.operator, self.bind(tree.left), tree.right)
        if tree.operator in ROUNDINGS:
            # What is rounded may be one fraction of the text: ceil(7/2).
            return call(tree.operator, [self.bind(Operation("/", tree.left, tree.right))])
        if indices := self.matching_fractions(tree) or self.matching_mixed_numbers(tree):
            return self.choose_slot(indices)
        match tree:
            case Operation("/", Operation("*", factor, Number() as top), Number() as bottom):
                # `12*3/4` parses as `(12*3)/4`, though the text may have the fraction 3/4.
                indices = self.matching_fractions(Operation("/", top, bottom))
                if indices and all(self.quantities[index].form == "fraction" for index in indices):
                    return Operation("*", self.bind(factor), self.choose_slot(indices))
        return Operation(tree.operator, self.bind(tree.left), self.bind(tree.right))

    def bind_number(self, leaf: Number) -> Node:
        """Replace a number with its slot, or with a multiple of one: 25 for "25%" is `#0*100`.

        A number that the text lacks stays as it is.
        """
        if equal := self.matching_value(leaf.value):
            return self.choose_slot(equal)
        # The equation may use the figure as written: 25 for "25%", or 4 for "-4".
        for index, quantity in enumerate(self.quantities):
            if quantity.value and abs(quantity.value / quantity.scale) == leaf.value:
                equal = self.matching_value(quantity.value) or [index]
                return Operation("*", self.choose_slot(equal), number(leaf.value / quantity.value))
        return leaf

    def matching_value(self, value: Fraction) -> list[int]:
        """Find the quantities equal to `value`, or else those that round to it, as 2/3 to 0.667."""
        given = [quantity.value for quantity in self.quantities]
        exact = [index for index, known in enumerate(given) if known == value]
        if exact or value.denominator < 100:
            return exact
        return [index for index, known in enumerate(given) if _rounds_to(known, value)]

    def matching_fractions(self, tree: Operation) -> list[int]:
        """Find the fractions and percentages that `3/4`, `25/100` or `0.01*25` stands for."""
        if not (isinstance(tree.left, Number) and isinstance(tree.right, Number)):
            return []
        left, right = tree.left.value, tree.right.value
        if tree.operator not in "*/" or not right:
            return []
        value = left * right if tree.operator == "*" else left / right
        matches = [
            index
            for index, quantity in enumerate(self.quantities)
            if quantity.form in ("fraction", "percent") and quantity.value == value
        ]
        verbatim = [index for index in matches if f"{left}/{right}" in self.quantities[index].text]
        if verbatim or not matches:
            return verbatim
        # In "Half of 3 is shared by 6", `3/6` is a division, and equals a half only by chance.
        has_both_operands = self.matching_value(left) and self.matching_value(right)
        return [] if has_both_operands or value in (left, right) else matches

    def matching_mixed_numbers(self, tree: Operation) -> list[int]:
        """Find the quantities that a mixed number such as `2+1/2` stands for."""
        value = written_fraction(tree) if tree.operator == "+" else None
        if value is None:
            return []
        # Where the text has 1/4, and 1.25 by chance, `1+1/4` is a sum.
        is_sum = any(quantity.value == value % 1 for quantity in self.quantities)
        return [
            index
            for index, quantity in enumerate(self.quantities)
            if quantity.value == value and (quantity.form == "fraction" or not is_sum)
        ]

    def choose_slot(self, indices: list[int]) -> Slot:
        """Choose among equal quantities: unused ones first, then digits before words."""
        index = min(
            indices, key=lambda slot: (slot in self.used, self.quantities[slot].form == "word")
        )
        self.used.add(index)
        return Slot(index)


def _rounds_to(exact: Fraction, written: Fraction) -> bool:
    """Tell whether `exact` has decimals that never end, and `written` is within 1/90 of it."""
    return decimal_places(exact) is None and abs(exact - written) <= abs(exact) / 90

"""Turning an equation into a template by finding its numbers in the text."""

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
from mwpsolver.problems.tokens import Quantity


def bind(equation: Node, quantities: Sequence[Quantity]) -> Node:
    """The equation with slots for the text's numbers. Other numbers stay, as constants."""
    return _Binder(quantities).bind(standardise(equation))


def spell_mixed_numbers(equation: str, text: str) -> str:
    """Math23K writes 1½ as `1(1/2)`. That is a product, unless the text has it too."""
    return re.sub(
        r"(?<![\d.])(\d+)\((\d+/\d+)\)",
        lambda match: f"({match[1]}+{match[2]})" if match[0] in text else match[0],
        equation,
    )


class _Binder:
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
        if spelled := self.spelled_by(tree) or self.mixed_number(tree):
            return self.take(spelled)
        match tree:
            case Operation("/", Operation("*", factor, Number() as top), Number() as bottom):
                # `12*3/4` parses as `(12*3)/4`, though the text may have the fraction 3/4.
                spelled = self.spelled_by(Operation("/", top, bottom))
                if spelled and all(self.quantities[index].form == "fraction" for index in spelled):
                    return Operation("*", self.bind(factor), self.take(spelled))
        return Operation(tree.operator, self.bind(tree.left), self.bind(tree.right))

    def bind_number(self, leaf: Number) -> Node:
        if equal := self.equal_to(leaf.value):
            return self.take(equal)
        # The equation may use the figure as written: 25 for "25%", or 4 for "-4".
        for index, quantity in enumerate(self.quantities):
            if quantity.value and abs(quantity.value / quantity.scale) == leaf.value:
                twins = self.equal_to(quantity.value) or [index]
                return Operation("*", self.take(twins), number(leaf.value / quantity.value))
        return leaf

    def equal_to(self, value: Fraction) -> list[int]:
        given = [quantity.value for quantity in self.quantities]
        exact = [index for index, known in enumerate(given) if known == value]
        if exact or value.denominator < 100:
            return exact
        return [index for index, known in enumerate(given) if _rounds_to(known, value)]

    def spelled_by(self, tree: Operation) -> list[int]:
        """The fractions and percentages that `3/4`, `25/100` or `0.01*25` spells out."""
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
        by_chance = matches and (self.equal_to(left) and self.equal_to(right))
        holds_itself = value in (left, right)
        return verbatim or ([] if by_chance or holds_itself else matches)

    def mixed_number(self, tree: Operation) -> list[int]:
        """The quantities that `2+1/2` spells out."""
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

    def take(self, indices: list[int]) -> Slot:
        """Of equal quantities, the first unused one; digits go before words."""
        index = min(
            indices, key=lambda slot: (slot in self.used, self.quantities[slot].form == "word")
        )
        self.used.add(index)
        return Slot(index)


def _rounds_to(exact: Fraction, written: Fraction) -> bool:
    return decimal_places(exact) is None and abs(exact - written) <= abs(exact) / 90

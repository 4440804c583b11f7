"""Writing a calculation with the fractions and percentages that its problem's text has."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from mwpsolver.equations.tree import Node, Number, Operation, number
from mwpsolver.problems.tokens import Quantity

_ONE, _HUNDRED = number(1), number(100)
_HUNDREDTH = (("/", _HUNDRED), ("*", number(Fraction(1, 100))))


class _Factor(NamedTuple):
    operator: str
    node: Node


class Shares:
    """A text's fractions and percentages, which a calculation may spell in many ways."""

    def __init__(self, quantities: Sequence[Quantity]) -> None:
        self.numbers = {quantity.value for quantity in quantities}
        self.values = [
            quantity.value for quantity in quantities if quantity.form in ("fraction", "percent")
        ]

    def regroup(self, tree: Node) -> Node:
        """`80*25*0.01` as `80*0.25`, and `8*3/4` as `8*0.75`.

        Each share is one `Number`, even a third, so that its parts are not taken for results.
        """
        if not self.values or not isinstance(tree, Operation):
            return tree
        if tree.operator not in ("*", "/"):
            return Operation(tree.operator, self.regroup(tree.left), self.regroup(tree.right))
        factors = [_Factor(operator, self.regroup(node)) for operator, node in _factors(tree)]
        while self._merge_a_pair(factors):
            pass
        product = factors[0].node
        for operator, node in factors[1:]:
            product = Operation(operator, product, node)
        return product

    def _merge_a_pair(self, factors: list[_Factor]) -> bool:
        pairs = sorted(permutations(range(len(factors)), 2), key=lambda at: abs(at[1] - at[0] - 1))
        for first, second in pairs:
            share = self._spelled_by(factors[first], factors[second])
            if share is not None:
                factors[min(first, second)] = _Factor("*", Number(share))
                del factors[max(first, second)]
                return True
        return False

    def _spelled_by(self, first: _Factor, second: _Factor) -> Fraction | None:
        if not (isinstance(first.node, Number) and isinstance(second.node, Number)):
            return None
        top, other = first.node.value, second.node.value
        for share in self.values if first.operator == "*" else ():
            spellings = [(share * 100, "*", Fraction(1, 100)), (share * 100, "/", Fraction(100))]
            if not {top, other} <= self.numbers:
                spellings.append((Fraction(share.numerator), "/", Fraction(share.denominator)))
            if (top, second.operator, other) in spellings:
                return share
        return None

    def tidy(self, tree: Node) -> Node:
        """`48/2` as `48*0.5` for "half", and a share that went to percent and back as itself."""
        if not isinstance(tree, Operation):
            return tree
        left, right = self.tidy(tree.left), self.tidy(tree.right)
        in_percent = isinstance(left, Operation) and (left.operator, left.right) == ("*", _HUNDRED)
        if isinstance(left, Operation) and in_percent and (tree.operator, right) in _HUNDREDTH:
            return left.left
        divisor = right.value if tree.operator == "/" and isinstance(right, Number) else 0
        if divisor > 1 and divisor not in self.numbers and Fraction(1, divisor) in self.values:
            return Operation("*", left, number(Fraction(1, divisor)))
        return Operation(tree.operator, left, right)

    def complement(self, value: Fraction) -> Node | None:
        """0.8 as `1-0.2` after "20% off", and 1.2 as `1+0.2` after "20% more"."""
        for share in self.values:
            if value in (1 - share, 1 + share):
                return Operation("-" if value == 1 - share else "+", _ONE, number(share))
        return None

    def hundredth_of(self, tree: Node) -> Node:
        """`100-25` percent as `1-0.25`."""
        return self._scaled(tree) or Operation("/", tree, number(100))

    def _scaled(self, tree: Node) -> Node | None:
        if isinstance(tree, Number) and tree.value / 100 in (1, *self.values):
            return number(tree.value / 100)
        if isinstance(tree, Operation) and tree.operator in ("+", "-"):
            left, right = self._scaled(tree.left), self._scaled(tree.right)
            return Operation(tree.operator, left, right) if left and right else None
        return None


def _factors(tree: Node) -> list[_Factor]:
    if isinstance(tree, Operation) and tree.operator in ("*", "/"):
        return [*_factors(tree.left), _Factor(tree.operator, tree.right)]
    return [_Factor("*", tree)]

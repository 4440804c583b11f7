"""Rewrite a calculation so that it uses the fractions and percentages of its problem's text.

A *share* is such a number. The text's "25%" is one quantity, 0.25, but a solution may spell it
`25/100`, `25*0.01` or `1/4`. An equation only refers to the quantity if it has that one number.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from mwpsolver.equations.tree import Node, Number, Operation, number
from mwpsolver.problems.tokens import Quantity

_ONE, _HUNDRED = number(1), number(100)
_DIVISIONS_BY_100 = (("/", _HUNDRED), ("*", number(Fraction(1, 100))))


class _Factor(NamedTuple):
    operator: str  # "*" or "/"
    node: Node


class Shares:
    """The fractions and percentages of one text, with the rewrites that recover them.

    Args:
        quantities: All the quantities of the text.

    Attributes:
        values: The values of the fractions and percentages among them.
        text_numbers: The values of all of them.
    """

    def __init__(self, quantities: Sequence[Quantity]) -> None:
        self.text_numbers = {quantity.value for quantity in quantities}
        self.values = [
            quantity.value for quantity in quantities if quantity.form in ("fraction", "percent")
        ]

    def regroup(self, tree: Node) -> Node:
        """Merge the factors that spell a share: for "25%", `80*25*0.01` gives `80*0.25`.

        Each share becomes one `Number`, even a third, so that its numerator and denominator are
        not taken for the results of earlier steps.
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
        """Replace two factors that spell a share by it, in place, and tell whether any did.

        Adjacent factors are tried first.
        """
        pairs = sorted(permutations(range(len(factors)), 2), key=lambda at: abs(at[1] - at[0] - 1))
        for first, second in pairs:
            share = self._share_spelled_by(factors[first], factors[second])
            if share is not None:
                factors[min(first, second)] = _Factor("*", Number(share))
                del factors[max(first, second)]
                return True
        return False

    def _share_spelled_by(self, first: _Factor, second: _Factor) -> Fraction | None:
        """Return the share that two factors multiply to, such as 0.25 for `*25` and `/100`."""
        if not (isinstance(first.node, Number) and isinstance(second.node, Number)):
            return None
        if first.operator != "*":
            return None
        top, other = first.node.value, second.node.value
        for share in self.values:
            spellings = [(share * 100, "*", Fraction(1, 100)), (share * 100, "/", Fraction(100))]
            if not {top, other} <= self.text_numbers:  # or else 3/4 divides two of the text's own
                spellings.append((Fraction(share.numerator), "/", Fraction(share.denominator)))
            if (top, second.operator, other) in spellings:
                return share
        return None

    def simplify(self, tree: Node) -> Node:
        """Rewrite `48/2` as `48*0.5` if the text says "half", and `a*100/100` as `a`."""
        if not isinstance(tree, Operation):
            return tree
        left, right = self.simplify(tree.left), self.simplify(tree.right)
        if isinstance(left, Operation) and (left.operator, left.right) == ("*", _HUNDRED):
            is_divided_back = (tree.operator, right) in _DIVISIONS_BY_100
            if is_divided_back:
                return left.left
        if tree.operator == "/" and isinstance(right, Number) and right.value > 1:
            share = 1 / right.value
            if right.value not in self.text_numbers and share in self.values:
                return Operation("*", left, number(share))
        return Operation(tree.operator, left, right)

    def complement(self, value: Fraction) -> Node | None:
        """Write `value` as 1 minus or plus a share, or return None: "20% off" makes 0.8 `1-0.2`."""
        for share in self.values:
            if value in (1 - share, 1 + share):
                return Operation("-" if value == 1 - share else "+", _ONE, number(share))
        return None

    def divide_by_100(self, tree: Node) -> Node:
        """Convert an expression from percent, term by term if possible: `100-25` is `1-0.25`."""
        return self._terms_as_shares(tree) or Operation("/", tree, number(100))

    def _terms_as_shares(self, tree: Node) -> Node | None:
        """Divide each term of a sum by 100, or return None unless all become 1 or a share."""
        if isinstance(tree, Number) and tree.value / 100 in (1, *self.values):
            return number(tree.value / 100)
        if isinstance(tree, Operation) and tree.operator in ("+", "-"):
            left, right = self._terms_as_shares(tree.left), self._terms_as_shares(tree.right)
            return Operation(tree.operator, left, right) if left and right else None
        return None


def _factors(tree: Node) -> list[_Factor]:
    """Flatten a product: `8*3/4` gives the factors `*8`, `*3` and `/4`."""
    if isinstance(tree, Operation) and tree.operator in ("*", "/"):
        return [*_factors(tree.left), _Factor(tree.operator, tree.right)]
    return [_Factor("*", tree)]

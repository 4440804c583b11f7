"""Join the steps of a solution into one expression, by putting each step in place of its result.

`3+4=7` followed by `20-7=13` becomes `20-(3+4)`. The hard part is to decide where each number of a
step comes from: the problem's text, an earlier result, a step that was left out, or a constant.

A *share* is a fraction or a percentage that the text gives. The text's "25%" is one quantity, 0.25,
but a step may spell it `25/100`, `25*0.01` or `1/4`, and is rewritten to use that one number.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import permutations, product
from typing import NamedTuple

from mwpsolver.equations.arithmetic import apply, evaluate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, map_leaves, number, walk
from mwpsolver.files.notations.checks import check_length
from mwpsolver.problems.cleaning.statement import statement_of
from mwpsolver.problems.tokens import Quantity, tokenize

_ONE, _HUNDRED = number(1), number(100)
_DIVISIONS_BY_100 = (("/", _HUNDRED), ("*", number(Fraction(1, 100))))

_SENTENCE_ENDS = frozenset(".?!。？！")
_UNIT_FACTORS = (7, 12, 24, 60, 100, 1000)  # days in a week, minutes in an hour, and so on
# Small counts, the calendar and coins: these need no source, and would find one by chance.
_WELL_KNOWN = {*range(13), *_UNIT_FACTORS, 16, 25, 30, 31, 52, 365, Fraction(1, 2), Fraction(1, 4)}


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


class Step(NamedTuple):
    """One calculation of a solution, as it is written.

    Args:
        expression: The calculation, such as `20-7`.
        stated: Its result as written, which may be rounded.
        has_remainder: Whether it is a division whose result is written like `3 r2`.
    """

    expression: Node
    stated: Fraction | None = None
    has_remainder: bool = False


@dataclass
class Result:
    """A step whose numbers have been traced to their sources.

    Args:
        expression: The calculation with the earlier steps put in, such as `20-(3+4)`.
        value: Its exact value.
        step: The step as it was written.
        used: Whether a later step has used this result.
    """

    expression: Node
    value: Fraction
    step: Step
    used: bool = False

    def roundings(self) -> Iterator[tuple[str, Fraction]]:
        """Yield the ways to make a whole number of it: for 17/5, `("floor", 3)`, `("ceil", 4)`.

        A step that is written with a remainder first yields that remainder, as `("mod", 2)`.
        """
        if self.step.has_remainder:
            yield "mod", evaluate(self.rounded("mod"), {})
        if self.step.has_remainder or self.value.denominator > 1:
            yield "floor", Fraction(math.floor(self.value))
            yield "ceil", Fraction(math.ceil(self.value))

    def rounded(self, function: str) -> Node:
        """Wrap the expression in `floor` or `ceil`, or make its division `a/b` into `mod(a, b)`.

        `function` names which of the three to use.
        """
        if isinstance(self.expression, Operation) and self.expression.operator == "/":
            return Operation(function, self.expression.left, self.expression.right)
        return parse(f"{function}({to_text(self.expression)})")


class Composition:
    """The steps of one solution, each rewritten in terms of the numbers of the problem's text.

    Args:
        steps: The solution's calculations, in order.
        text: The problem's text.

    Attributes:
        results: A `Result` for each step. The last one is usually the whole solution.
        shares: The text's fractions and percentages.
        unused: For each value, how often the text has it, minus how often steps have taken it.
    """

    def __init__(self, steps: Sequence[Step], text: str) -> None:
        tokens, quantities = tokenize(statement_of(text))
        self.shares = Shares(quantities)
        self.results: list[Result] = []
        self.unused = Counter(quantity.value for quantity in quantities)
        self._sentences: dict[Fraction, set[int]] = {}  # those in which the text has each value
        for quantity in quantities:
            sentence = sum(token in _SENTENCE_ENDS for token in tokens[: quantity.position])
            self._sentences.setdefault(quantity.value, set()).add(sentence)
        self._constants: set[Fraction] = set()
        expressions = [self.shares.regroup(step.expression) for step in steps]
        # For each value, how often it occurs in the steps that are still to be traced.
        self._uses_ahead = Counter(value for tree in expressions for value in numbers_in(tree))
        for step, expression in zip(steps, expressions, strict=True):
            traced = self.trace(expression)
            self.results.append(Result(traced, evaluate(traced, {}), step))

    def trace(self, expression: Node) -> Node:
        """Replace each number of an expression that comes from earlier steps by those steps.

        The results and the text's numbers that it takes are marked as used.
        """
        traced = map_leaves(expression, partial(self._source_of, numbers_in(expression)))
        check_length(to_text(traced))  # steps that reuse results can double in length each time
        return traced

    def _source_of(self, operands: list[Fraction], leaf: Leaf) -> Node:
        """Return what a number stands for, in a step whose numbers are `operands`.

        The sources are tried in this order: an unused result, the text, a derivation, a constant.
        """
        if not isinstance(leaf, Number):
            return leaf
        value = leaf.value
        self._uses_ahead[value] -= 1
        equal = [result for result in self.results if value in (result.value, result.step.stated)]
        equal = [result for result in equal if not result.step.has_remainder]
        unused_results = [result for result in equal if not result.used]
        if unused_results and not self._means_text_number(value, operands, len(unused_results)):
            return _use(unused_results[-1])
        if value in self._sentences:
            self.unused[value] -= 1
            return number(value)
        if value not in self._constants and (derived := self._derive(value, equal)):
            return derived
        self._constants.add(value)
        return number(value)

    def _means_text_number(self, value: Fraction, operands: list[Fraction], results: int) -> bool:
        """Decide whether a value that is both in the text and a result means the text's number.

        `results` counts the unused results with this value. Each should be used somewhere, so the
        value must still occur at least that often later on. Besides, the text's number must be
        unused, and this step's `operands` must have either the value twice or another number from
        the same sentence of the text.
        """
        if self.unused[value] <= 0 or self._uses_ahead[value] < results:
            return False
        return operands.count(value) > 1 or any(
            self._sentences[value] & self._sentences.get(other, set())
            for other in operands
            if other != value
        )

    def _derive(self, value: Fraction, equal: list[Result]) -> Node | None:
        """Explain a value that is neither in the text nor an unused result, or return None.

        It may reuse one of the `equal` results, be a result that was rounded or converted to or
        from percent, be the complement of a share, or come from a step that was left out.
        """
        # A 1 or a 100 that comes back is nearly always the constant, and a 2 may stand for "half".
        is_reciprocal_of_share = value != 0 and 1 / value in self.shares.values
        if equal and value not in (1, 100) and not is_reciprocal_of_share:
            return equal[-1].expression
        for result in reversed(self.results):
            if result.used:
                continue
            if result.value == value * 100:
                return self.shares.divide_by_100(_use(result))
            if result.value * 100 == value:
                return Operation("*", _use(result), number(100))
            for function, whole in result.roundings():
                if whole == value and (value > 1 or result.step.has_remainder):
                    result.used = True
                    return result.rounded(function)
        return self.shares.complement(value) or self._unwritten_step(value)

    def _unwritten_step(self, value: Fraction) -> Node | None:
        """Find one operation that gives the value from a number that no step would otherwise use.

        If the text has "2.5 hours", and a step uses 150, this gives `2.5*60`.
        """
        if value in _WELL_KNOWN:
            return None
        spare = [
            Result(number(given), given, Step(number(given)))
            for given, count in self.unused.items()
            if count > self._uses_ahead[given]
        ]
        spare += [
            result
            for result in self.results
            if not result.used and self._uses_ahead[result.value] <= 0
        ]
        partners = [(result.expression, result.value) for result in (*spare, *self.results)]
        partners += [(number(factor), Fraction(factor)) for factor in _UNIT_FACTORS]
        for first, (second, other), sign in product(spare, partners, "+-*/"):
            adds_unit_factor = sign in "+-" and other in _UNIT_FACTORS
            if second is first.expression or other == 0 or adds_unit_factor:
                continue
            if apply(sign, first.value, other) == value:
                if isinstance(first.expression, Number):
                    self.unused[first.value] -= 1
                return Operation(sign, _use(first), second)
        return None


def numbers_in(tree: Node) -> list[Fraction]:
    """List the values of a tree's numbers, from left to right."""
    return [node.value for node in walk(tree) if isinstance(node, Number)]


def _use(result: Result) -> Node:
    """Mark a result as used, and return its expression."""
    result.used = True
    return result.expression

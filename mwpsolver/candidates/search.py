"""Our own candidates for any text: the cheapest expressions under the constraints of the ILP.

Expressions are built bottom-up for each subset of the operands, and each subset keeps only its
cheapest few, so the work is bounded whatever the text.
"""

import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

from mwpsolver.candidates.calls import Operand, common, divisions, exact_root
from mwpsolver.candidates.facts import Implied
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.equations.functions import HALF, SYMMETRIC_FUNCTIONS
from mwpsolver.equations.tree import Node, Number, Operation, Slot
from mwpsolver.problems.languages.english.units import unit_words
from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import collector_paused

_MOST_OPERANDS = 7
_MOST_CONSTANTS = 3
# Two parts are joined when the product of their places by cost is at most the width. Subsets
# multiply with the number of operands, so it shrinks.
_WIDTHS = {5: 20, 6: 6, 7: 2}

# The ILP's costs
_UNITS_DISAGREE = 10
_NOT_WHOLE = 10
_OUT_OF_ORDER = 1
# Ours, for what the ILP does not do
_DIGITS_LEFT_OUT = 4
_WORD_LEFT_OUT = 2
_CONSTANT_USED = 1
_FUNCTION_USED = 2

_EPSILON = 1e-9
# Expressions with equal values at these generic points are algebraic duplicates.
_PROBES = [1 + random.Random(seed).random() for seed in range(_MOST_OPERANDS)]


class _Expression(NamedTuple):
    cost: int
    value: float
    probe: float
    unit: frozenset[str]
    first: int
    """The text position of its earliest operand."""
    is_product: bool
    is_constant: bool
    parts: "Node | tuple[str, _Expression, _Expression]"
    has_call: bool = False

    def tree(self) -> Node:
        if not isinstance(self.parts, tuple):
            return self.parts
        operator, left, right = self.parts
        return Operation(operator, left.tree(), right.tree())


class Search(CandidateSource):
    """Each quantity at most once, no negative result, and no `*` or `/` directly in another.

    `chain_products` lifts the last rule, as a unit constant always does. `functions` adds
    ceil, floor, mod, gcd, lcm and sqrt: one call an expression, where it makes sense.
    """

    def __init__(
        self,
        limit: int = 100,
        asymmetric: bool = False,
        chain_products: bool = False,
        facts: Sequence[str] = (),
        functions: bool = False,
    ) -> None:
        super().__init__(limit, asymmetric, facts)
        self.chain_products = chain_products
        self.functions = functions

    @collector_paused()
    def propose(self, problem: Problem) -> list[Node]:
        operands, omission_costs = _operands(problem, self.facts.implied_by(problem))
        whole_inputs = all(value.denominator == 1 for value in problem.values)
        priced: list[tuple[int, _Expression]] = []
        for subset, expressions in self._expressions(operands).items():
            omitted = sum(cost for at, cost in enumerate(omission_costs) if not subset >> at & 1)
            # A lone number answers no problem, unless the text offers nothing else. Its root may.
            trivial = subset.bit_count() == 1 and len(operands) > 1
            if omitted < sum(omission_costs):
                for expression in expressions[1:] if trivial else expressions:
                    fractional = (
                        whole_inputs and abs(expression.value - round(expression.value)) > _EPSILON
                    )
                    priced.append((expression.cost + omitted + _NOT_WHOLE * fractional, expression))
        return [
            expression.tree()
            for _, expression in heapq.nsmallest(self.limit, priced, key=itemgetter(0))
        ]

    def _expressions(self, operands: list[_Expression]) -> dict[int, list[_Expression]]:
        """For each subset of the operands, as a bit mask, the expressions that use all of it."""
        signed = any(operand.value < 0 for operand in operands)
        width = _WIDTHS.get(len(operands), self.limit)
        table = {1 << at: [operand] for at, operand in enumerate(operands)}
        for subset in range(1, 1 << len(operands)):
            if subset not in table:
                table[subset] = _distinct(
                    combined
                    for part in _halves(subset)
                    for place, first in enumerate(table[part][:width], 1)
                    for second in table[subset ^ part][: width // place]
                    for combined in self._combine(first, second)
                    if signed or combined.value > -_EPSILON
                )
            if self.functions:
                table[subset] = _distinct([*table[subset], *_roots(table[subset])])
        return table

    def _combine(self, a: _Expression, b: _Expression) -> Iterator[_Expression]:
        if a.is_constant and b.is_constant:
            return
        if a.first > b.first:
            a, b = b, a
        known, shared = bool(a.unit and b.unit), a.unit & b.unit
        converts, has_call = a.is_constant or b.is_constant, a.has_call or b.has_call

        def join(
            sign: str, swap: bool, value: float, probe: float, unit: frozenset[str], clash: bool
        ) -> _Expression:
            cost = a.cost + b.cost + _OUT_OF_ORDER * swap + _UNITS_DISAGREE * clash
            product, parts = sign in "*/" and not converts, (sign, b, a) if swap else (sign, a, b)
            return _Expression(cost, value, probe, unit, a.first, product, False, parts, has_call)

        unit, clash, none = a.unit | b.unit, known and not shared, frozenset[str]()
        # Of the constants only 1, the whole, is added or subtracted; the others convert units.
        if not any(side.is_constant and side.value != 1 for side in (a, b)):
            yield join("+", False, a.value + b.value, a.probe + b.probe, unit, clash)
            yield join("-", False, a.value - b.value, a.probe - b.probe, unit, clash)
            yield join("-", True, b.value - a.value, b.probe - a.probe, unit, clash)
        if any(side.is_constant and side.value == 1 for side in (a, b)):
            return
        if self.functions:
            yield from _calls(a, b)
        if self.chain_products or converts or not (a.is_product or b.is_product):
            yield join("*", False, a.value * b.value, a.probe * b.probe, none, bool(shared))
            if abs(b.value) > _EPSILON:
                yield join("/", False, a.value / b.value, a.probe / b.probe, none, False)
            if abs(a.value) > _EPSILON:
                yield join("/", True, b.value / a.value, b.probe / a.probe, none, False)


def _call(name: str, left: _Expression, right: _Expression, result: Operand) -> _Expression:
    cost = left.cost + right.cost + _FUNCTION_USED * (not (left.has_call or right.has_call))
    first, parts = min(left.first, right.first), (name, left, right)
    return _Expression(cost, *result, frozenset(), first, False, False, parts, True)


def _operand(expression: _Expression) -> Operand:
    return Operand(expression.value, expression.probe)


def _calls(a: _Expression, b: _Expression) -> Iterator[_Expression]:
    if not (a.has_call or b.has_call):
        dividend, divisor = (a, b) if a.value > b.value else (b, a)
        for name, result in divisions(_operand(dividend), _operand(divisor)):
            yield _call(name, dividend, divisor, result)
    for name in SYMMETRIC_FUNCTIONS:
        # Only of the text's own numbers, two or more of them.
        lists_numbers = isinstance(a.parts, Slot) or (
            isinstance(a.parts, tuple) and a.parts[0] == name
        )
        if not (lists_numbers and isinstance(b.parts, Slot)):
            continue
        if shared := common(name, _operand(a), _operand(b)):
            yield _call(name, a, b, shared)


def _roots(squares: list[_Expression]) -> Iterator[_Expression]:
    half = _Expression(0, 0.5, 0.5, frozenset(), _MOST_OPERANDS, False, True, HALF)
    for square in squares:
        if not (square.has_call or square.is_constant) and (root := exact_root(_operand(square))):
            yield _call("^", square, half, root)


def _operands(problem: Problem, implied: list[Implied]) -> tuple[list[_Expression], list[int]]:
    """The leaves, and the cost of leaving out each. Of too many, digits near the question stay."""
    quantities = problem.quantities
    by_priority = sorted(
        range(len(quantities)), key=lambda at: (quantities[at].form == "word", -at)
    )
    leaves: list[tuple[Node, float, frozenset[str], int]] = []
    for at in sorted(by_priority[:_MOST_OPERANDS]):
        omission = _WORD_LEFT_OUT if quantities[at].form == "word" else _DIGITS_LEFT_OUT
        # Floats only order and filter the candidates; answers are computed exactly.
        value = max(min(float(quantities[at].value), 1e30), -1e30)
        leaves.append((Slot(at), value, unit_words(problem, quantities[at]), omission))
    room = min(_MOST_CONSTANTS, _MOST_OPERANDS - len(leaves)) if leaves else 0
    leaves += [(Number(fact.value), float(fact.value), frozenset(), 0) for fact in implied[:room]]
    operands = []
    for at, (leaf, value, unit, _) in enumerate(leaves):
        constant = isinstance(leaf, Number)
        cost = _CONSTANT_USED * constant
        operands.append(_Expression(cost, value, _PROBES[at], unit, at, False, constant, leaf))
    return operands, [omission for *_, omission in leaves]


def _halves(subset: int) -> Iterator[int]:
    """One part of each way of cutting a subset in two."""
    part = (subset - 1) & subset
    while part > subset ^ part:
        yield part
        part = (part - 1) & subset


def _distinct(expressions: Iterable[_Expression]) -> list[_Expression]:
    """The cheapest of each group of duplicates, cheapest first."""
    cheapest: dict[float, _Expression] = {}
    for expression in sorted(expressions, key=attrgetter("cost")):
        cheapest.setdefault(round(expression.probe, 8), expression)
    return list(cheapest.values())

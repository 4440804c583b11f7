"""`candidates=search`: a search for the likeliest expressions over the numbers of any text."""

import heapq
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

from mwpsolver.candidates.facts import Implied
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.equations.functions import HALF, SYMMETRIC_FUNCTIONS
from mwpsolver.equations.tree import Node, Number, Operation, Slot
from mwpsolver.problems.languages.english.nouns import unit_words
from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import collector_paused
from mwpsolver.support.ranges import PositiveCount

_MOST_OPERANDS = 7
_MOST_CONSTANTS = 3
# The i-th cheapest expression of one subset is joined with the j-th of another if i * j is at most
# the width. More operands have more subsets, so the width shrinks with their number.
_WIDTHS = {5: 20, 6: 6, 7: 2}

# The costs of the integer linear program (ILP) of Koncel-Kedziorski et al.
_UNITS_DISAGREE = 10
_NOT_WHOLE = 10
_OUT_OF_ORDER = 1
# Our costs, for what the ILP does not do
_DIGITS_LEFT_OUT = 4
_WORD_LEFT_OUT = 2
_CONSTANT_USED = 1
_FUNCTION_USED = 2

_NO_UNIT: frozenset[str] = frozenset()
_EPSILON = 1e-9
_LARGEST_WHOLE = 1e12  # beyond it, floats cannot tell whole numbers from others
# Expressions that are equal with these random values for the operands are algebraic duplicates.
_PROBES = [1 + random.Random(seed).random() for seed in range(_MOST_OPERANDS)]


class _Expression(NamedTuple):
    """An expression under construction, with what is needed to price and extend it."""

    cost: int
    value: float
    probe: float
    """Its value with `_PROBES` for the operands. For a function such as `ceil`, any smooth
    function with the same symmetries stands in."""
    unit: frozenset[str]
    """The words that may name its unit, such as "cat". It is empty if the unit is unknown."""
    first: int
    """The index of its earliest operand, in the order of the text."""
    is_product: bool
    is_constant: bool
    parts: "Node | tuple[str, _Expression, _Expression]"
    """A leaf, or an operator and its two operands."""
    has_call: bool = False
    """Whether it has a function call in it."""

    def tree(self) -> Node:
        if not isinstance(self.parts, tuple):
            return self.parts
        operator, left, right = self.parts
        return Operation(operator, left.tree(), right.tree())


class Search(CandidateSource):
    """A source that searches for the cheapest expressions over a text's numbers.

    It follows the integer linear program of Koncel-Kedziorski et al. (2015). Each number is used at
    most once, no result is negative unless the text has a negative number, and no `*` or `/` stands
    directly inside another. Disagreeing units, a fractional answer from whole numbers, operands out
    of text order, unused numbers and constants each add to an expression's cost.

    Expressions are built bottom-up for each subset of the operands. Only the cheapest few of a
    subset are extended, so the work is bounded whatever the text.

    Args:
        limit: How many candidates a problem gets at most.
        asymmetric: Whether to add every way of swapping the operands of `-` and `/`.
        chain_products: Whether to allow `a*b*c` and the like. A constant that converts a unit may
            always be chained.
        facts: Further constants that a text may imply, in rows such as `14: fortnight & day`.
        functions: Whether to propose ceil, floor, mod, gcd, lcm and sqrt where they fit.
    """

    def __init__(
        self,
        limit: PositiveCount = 100,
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
        """Return the `limit` cheapest expressions that the search finds, the cheapest first."""
        operands, omission_costs = _operands(problem, self.facts.implied_by(problem))
        whole_inputs = all(value.denominator == 1 for value in problem.values)
        priced: list[tuple[int, _Expression]] = []
        for subset, expressions in self._expressions(operands).items():
            omitted = sum(cost for at, cost in enumerate(omission_costs) if not subset >> at & 1)
            if omitted == sum(omission_costs):
                continue  # it has only constants
            # A lone number answers no problem, unless the text offers nothing else. Its root may.
            is_lone = subset.bit_count() == 1 and len(operands) > 1
            for expression in expressions[1:] if is_lone else expressions:
                cost = expression.cost + omitted
                if whole_inputs and abs(expression.value - round(expression.value)) > _EPSILON:
                    cost += _NOT_WHOLE
                priced.append((cost, expression))
        cheapest = heapq.nsmallest(self.limit, priced, key=itemgetter(0))
        return [expression.tree() for _, expression in cheapest]

    def _expressions(self, operands: list[_Expression]) -> dict[int, list[_Expression]]:
        """Map each subset of the operands, a bit mask, to the expressions that use all of it."""
        allows_negative = any(operand.value < 0 for operand in operands)
        width = _WIDTHS.get(len(operands), self.limit)
        table = {1 << at: [operand] for at, operand in enumerate(operands)}
        for subset in range(1, 1 << len(operands)):
            if subset not in table:
                table[subset] = _deduplicated(
                    combined
                    for part in _halves(subset)
                    for rank, first in enumerate(table[part][:width], 1)
                    for second in table[subset ^ part][: width // rank]
                    for combined in self._combine(first, second)
                    if allows_negative or combined.value > -_EPSILON
                )
            if self.functions:
                table[subset] = _deduplicated([*table[subset], *_square_roots(table[subset])])
        return table

    def _combine(self, a: _Expression, b: _Expression) -> Iterator[_Expression]:
        """Yield each allowed way to join two expressions by an operator or a function."""
        if a.is_constant and b.is_constant:
            return
        if a.first > b.first:
            a, b = b, a
        shares_unit = not a.unit.isdisjoint(b.unit)
        units_differ = bool(a.unit and b.unit) and not shares_unit
        converts, has_call = a.is_constant or b.is_constant, a.has_call or b.has_call

        def join(sign: str, value: float, probe: float, swap: bool = False) -> _Expression:
            cost = a.cost + b.cost + (_OUT_OF_ORDER if swap else 0)
            is_sum = sign in "+-"
            if (is_sum and units_differ) or (sign == "*" and shares_unit):
                cost += _UNITS_DISAGREE
            unit = sum_unit if is_sum else _NO_UNIT
            product = not (is_sum or converts)
            parts = (sign, b, a) if swap else (sign, a, b)
            return _Expression(cost, value, probe, unit, a.first, product, False, parts, has_call)

        sum_unit = a.unit | b.unit
        # Of the constants only 1, the whole, is added or subtracted; the others convert units.
        if not any(side.is_constant and side.value != 1 for side in (a, b)):
            yield join("+", a.value + b.value, a.probe + b.probe)
            yield join("-", a.value - b.value, a.probe - b.probe)
            yield join("-", b.value - a.value, b.probe - a.probe, swap=True)
        if any(side.is_constant and side.value == 1 for side in (a, b)):
            return
        if self.functions:
            yield from _rounded_divisions(a, b)
            yield from _gcd_and_lcm(a, b)
        if self.chain_products or converts or not (a.is_product or b.is_product):
            yield join("*", a.value * b.value, a.probe * b.probe)
            if abs(b.value) > _EPSILON:
                yield join("/", a.value / b.value, a.probe / b.probe)
            if abs(a.value) > _EPSILON:
                yield join("/", b.value / a.value, b.probe / a.probe, swap=True)


def _call(name: str, a: _Expression, b: _Expression, value: float, probe: float) -> _Expression:
    """Make the call `name(a, b)`. Extending a call, as in `gcd(a, b, c)`, costs nothing more."""
    cost = a.cost + b.cost + (0 if a.has_call or b.has_call else _FUNCTION_USED)
    first, parts = min(a.first, b.first), (name, a, b)
    return _Expression(cost, value, probe, _NO_UNIT, first, False, False, parts, has_call=True)


def _rounded_divisions(a: _Expression, b: _Expression) -> Iterator[_Expression]:
    """Yield `ceil`, `floor` and `mod` of the larger by the smaller, if that leaves a remainder."""
    if a.has_call or b.has_call:
        return
    dividend, divisor = (a, b) if a.value > b.value else (b, a)
    if not _EPSILON < divisor.value < dividend.value < _LARGEST_WHOLE or not divisor.probe:
        return
    quotient, probe = dividend.value / divisor.value, dividend.probe / divisor.probe
    if _is_whole(quotient):
        return
    floor_probe = 2 + math.cos(probe)
    yield _call("ceil", dividend, divisor, math.ceil(quotient), 2 + math.sin(probe))
    yield _call("floor", dividend, divisor, math.floor(quotient), floor_probe)
    if _is_whole(dividend.value) and _is_whole(divisor.value):
        remainder = round(dividend.value) % round(divisor.value)
        mod_probe = dividend.probe - divisor.probe * floor_probe
        yield _call("mod", dividend, divisor, remainder, mod_probe)


def _gcd_and_lcm(a: _Expression, b: _Expression) -> Iterator[_Expression]:
    """Yield the gcd and the lcm of `a` and `b`, each only if it is above 1.

    Both must be whole numbers of the text above 1, except that `a` may be a call of the same
    function, which `b` then extends.
    """
    if not (isinstance(b.parts, Slot) and _is_whole_above_one(a) and _is_whole_above_one(b)):
        return
    for name in SYMMETRIC_FUNCTIONS:
        extends_call = isinstance(a.parts, tuple) and a.parts[0] == name
        if extends_call or isinstance(a.parts, Slot):
            function, degree = (math.gcd, 3) if name == "gcd" else (math.lcm, 5)
            value = function(round(a.value), round(b.value))
            if value > 1:
                yield _call(name, a, b, value, (a.probe**degree + b.probe**degree) ** (1 / degree))


def _square_roots(squares: list[_Expression]) -> Iterator[_Expression]:
    """Yield the root of each expression whose value is a perfect square above 1."""
    half = _leaf(HALF, value=0.5, probe=0.5, index=_MOST_OPERANDS)
    for square in squares:
        if not (square.has_call or square.is_constant) and _is_whole_above_one(square):
            root = math.isqrt(round(square.value))
            if root > 1 and root * root == round(square.value):
                yield _call("^", square, half, root, math.sqrt(abs(square.probe)))


def _is_whole(value: float) -> bool:
    return abs(value) < _LARGEST_WHOLE and abs(value - round(value)) < _EPSILON * min(abs(value), 1)


def _is_whole_above_one(expression: _Expression) -> bool:
    return expression.value > 1 and _is_whole(expression.value)


def _leaf(leaf: Node, value: float, probe: float, index: int) -> _Expression:
    return _Expression(0, value, probe, _NO_UNIT, index, False, isinstance(leaf, Number), leaf)


def _operands(problem: Problem, implied: list[Implied]) -> tuple[list[_Expression], list[int]]:
    """Return the numbers and constants to build on, and the cost of leaving out each.

    At most `_MOST_OPERANDS` are kept. Numbers in digits are preferred to those in words, and then
    later numbers to earlier ones. The `implied` constants take what room is left.
    """
    quantities = problem.quantities
    in_words = [quantity.form == "word" for quantity in quantities]
    by_priority = sorted(range(len(quantities)), key=lambda slot: (in_words[slot], -slot))
    operands, omission_costs = [], []
    for index, slot in enumerate(sorted(by_priority[:_MOST_OPERANDS])):
        # Floats only order and filter the candidates; answers are computed exactly.
        value = max(min(float(quantities[slot].value), 1e30), -1e30)
        leaf = _leaf(Slot(slot), value, _PROBES[index], index)
        operands.append(leaf._replace(unit=unit_words(problem, quantities[slot])))
        omission_costs.append(_WORD_LEFT_OUT if in_words[slot] else _DIGITS_LEFT_OUT)
    room = min(_MOST_CONSTANTS, _MOST_OPERANDS - len(operands)) if operands else 0
    for index, fact in enumerate(implied[:room], start=len(operands)):
        leaf = _leaf(Number(fact.value), float(fact.value), _PROBES[index], index)
        operands.append(leaf._replace(cost=_CONSTANT_USED))
        omission_costs.append(0)
    return operands, omission_costs


def _halves(subset: int) -> Iterator[int]:
    """Yield the larger bit mask of each way to cut `subset` in two."""
    part = (subset - 1) & subset
    while part > subset ^ part:
        yield part
        part = (part - 1) & subset


def _deduplicated(expressions: Iterable[_Expression]) -> list[_Expression]:
    """Keep the cheapest of each group of algebraic duplicates, and sort them by cost."""
    cheapest: dict[float, _Expression] = {}
    for expression in sorted(expressions, key=attrgetter("cost")):
        cheapest.setdefault(round(expression.probe, 8), expression)
    return list(cheapest.values())

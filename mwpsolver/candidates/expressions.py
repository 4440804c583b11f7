"""The table of expressions that the search builds, in arrays, with the rules that price them.

An expression is a row of the table: an operand, or an operator over two earlier rows. A subset of
the operands is a bit mask. All subsets of one size are built at once, from the smaller ones.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mwpsolver.equations.functions import HALF
from mwpsolver.equations.tree import FUNCTIONS, Node, Number, shared, shared_operation

MOST_OPERANDS = 7
EPSILON = 1e-9

# The costs of the integer linear program (ILP) of Koncel-Kedziorski et al.
_UNITS_DISAGREE = 10
_OUT_OF_ORDER = 1
# Our cost, for what the ILP does not do
_FUNCTION_USED = 2

_LARGEST_WHOLE = 1e12  # beyond it, floats cannot tell whole numbers from others
# Expressions that are equal with these random values for the operands are algebraic duplicates.
_PROBES = [1 + random.Random(seed).random() for seed in range(MOST_OPERANDS)]
_OPERATORS = ("+", "-", "*", "/", "^", *FUNCTIONS)  # sums first, and calls from `^` on
_CODES = {operator: code for code, operator in enumerate(_OPERATORS)}
_LEAF = -1  # in the place of an operator's code

Column = NDArray[Any]


class Operand(NamedTuple):
    """A number of the text, as a slot, or a constant that the text implies."""

    leaf: Node
    value: float
    cost: int = 0
    omission_cost: int = 0
    """The cost of a whole expression that leaves it out."""
    unit: int = 0
    """A bit for each word that may name its unit, such as "cat"; 0 if the unit is unknown."""


class Expressions(NamedTuple):
    """The columns of some expressions, with what is needed to price and extend them."""

    operator: Column
    """An index into `_OPERATORS`, or `_LEAF`."""
    left: Column
    right: Column
    """The rows of its two operands."""
    cost: Column
    value: Column
    probe: Column
    """Its value with `_PROBES` for the operands. For a function such as `ceil`, any smooth
    function with the same symmetries stands in."""
    subset: Column
    unit: Column
    """As in `Operand`."""
    is_constant: Column
    is_product: Column
    has_call: Column

    def at(self, rows: Column) -> "Expressions":
        """Return the expressions of these rows."""
        return Expressions(*[column[rows] for column in self])


class _Join(NamedTuple):
    """One way to join each of many pairs of expressions, `a` and `b`."""

    operator: str
    is_allowed: Column
    value: Column
    probe: Column
    cost: Column | int = 0
    """What it adds to the costs of the two."""
    is_swapped: Column | bool = False
    """Whether `b` is the left operand."""


class ExpressionTable:
    """The distinct expressions over each subset of some operands, each of which is used once.

    Args:
        operands: At most `MOST_OPERANDS`, in the order of the text.
        width: The i-th cheapest expression of one subset is joined with the j-th of another if
            i * j is at most this.
        chain_products: Whether to allow `a*b*c` and the like.
        functions: Whether to use ceil, floor, mod, gcd, lcm and sqrt where they fit.

    Attributes:
        expressions: All that were made, including duplicates that others are built on.
        ranked: The rows of the distinct ones, by subset, and within it the cheapest first.
    """

    def __init__(
        self, operands: Sequence[Operand], width: int, chain_products: bool, functions: bool
    ) -> None:
        self._width, self._chain_products, self._functions = width, chain_products, functions
        self._allows_negative = any(operand.value < 0 for operand in operands)
        self._count = len(operands)
        # The row after the operands has the exponent of a square root.
        self._leaves = [*(shared(operand.leaf) for operand in operands), shared(HALF)]
        self.expressions = _leaves(operands)
        self.ranked = np.arange(0)
        with np.errstate(all="ignore"):  # a join is computed also where it is not allowed
            for size in range(1, self._count + 1):
                self._rank(self._add_joins(size) if size > 1 else np.arange(self._count))

    def trees(self, rows: Column) -> list[Node]:
        """Return the expressions of some rows as trees."""
        made = dict(enumerate(self._leaves))
        operators, lefts, rights = (column.item for column in self.expressions[:3])

        def tree(row: int) -> Node:
            if row not in made:
                operator = _OPERATORS[operators(row)]
                made[row] = shared_operation(operator, tree(lefts(row)), tree(rights(row)))
            return made[row]

        return list(map(tree, rows.tolist()))

    def _rank(self, rows: Column) -> None:
        """Put the new `rows`, and with `functions` their square roots, among the ranked ones."""
        if self._functions:
            rows = np.concatenate([rows, self._add_square_roots(rows)])
            new = self.expressions.at(rows)
            rows = rows[_cheapest_distinct(new.subset, new.cost, new.probe)]
        ranked = np.concatenate([self.ranked, rows])
        self.ranked = ranked[self.expressions.subset[ranked].argsort(kind="stable")]

    def _add_joins(self, size: int) -> Column:
        """Add the distinct expressions over each subset of `size` operands. Return their rows."""
        a_rows, b_rows = self._pairs(size)
        a, b = self.expressions.at(a_rows), self.expressions.at(b_rows)
        joins = list(_joins(a, b, self._chain_products, self._functions))

        def stacked(field: str, dtype: type) -> Column:
            table: Column = np.empty((len(a_rows), len(joins)), dtype)
            for at, join in enumerate(joins):
                table[:, at] = getattr(join, field)
            return table

        values, allowed = stacked("value", float), stacked("is_allowed", bool)
        if not self._allows_negative:
            allowed &= values > -EPSILON
        pair, way = allowed.nonzero()
        cost = (a.cost + b.cost)[pair] + stacked("cost", int)[allowed]
        probe = stacked("probe", float)[allowed]
        kept = _cheapest_distinct((a.subset | b.subset)[pair], cost, probe)
        pair, way = pair[kept], way[kept]
        sides = a_rows[pair], b_rows[pair]
        left, right = np.where(stacked("is_swapped", bool)[pair, way], sides[::-1], sides)
        operator = np.array([_CODES[join.operator] for join in joins])[way]
        return self._add(operator, left, right, cost[kept], values[pair, way], probe[kept])

    def _pairs(self, size: int) -> tuple[Column, Column]:
        """List the pairs of rows to join. The first of each has the earliest operand."""
        counts = np.bincount(self.expressions.subset[self.ranked], minlength=1 << self._count)
        starts = counts.cumsum() - counts
        larger, smaller = _cuts(self._count, size)
        ranks = np.arange(min(self._width, counts.max()))
        partners = np.minimum(self._width // (ranks + 1), counts[smaller, None])  # [cut, rank]
        partners[ranks >= counts[larger, None]] = 0
        cut, rank, other_rank = (ranks[: partners.max()] < partners[:, :, None]).nonzero()
        one, other = self.ranked[[starts[larger][cut] + rank, starts[smaller][cut] + other_rank]]
        is_first = ((larger & -larger) < (smaller & -smaller))[cut]  # by their lowest bits
        return np.where(is_first, one, other), np.where(is_first, other, one)

    def _add_square_roots(self, rows: Column) -> Column:
        """Add the root of each of these rows that is a square above 1. Return the new rows."""
        square = self.expressions.at(rows)
        whole = square.value.round()
        root = np.sqrt(whole).round()
        fits = _is_whole(square.value) & (root > 1) & (root * root == whole)
        fits &= ~(square.has_call | square.is_constant)
        power, half = (np.full(fits.sum(), code) for code in (_CODES["^"], self._count))
        cost, probe = square.cost[fits] + _FUNCTION_USED, np.sqrt(abs(square.probe[fits]))
        return self._add(power, rows[fits], half, cost, root[fits], probe)

    def _add(
        self,
        operator: Column,
        left: Column,
        right: Column,
        cost: Column,
        value: Column,
        probe: Column,
    ) -> Column:
        """Append expressions, with the columns that follow from their operands. Return the rows."""
        old = self.expressions
        is_sum, is_call = operator <= _CODES["-"], operator >= _CODES["^"]
        converts = old.is_constant[left] | old.is_constant[right]
        new = Expressions(
            *(operator, left, right, cost, value, probe),
            subset=old.subset[left] | old.subset[right],
            unit=np.where(is_sum, old.unit[left] | old.unit[right], 0),
            is_constant=np.zeros(len(operator), bool),
            is_product=~(is_sum | is_call | converts),
            has_call=is_call | old.has_call[left] | old.has_call[right],
        )
        self.expressions = Expressions(*map(np.concatenate, zip(old, new, strict=True)))
        return np.arange(len(old.cost), len(self.expressions.cost))


def _leaves(operands: Sequence[Operand]) -> Expressions:
    """Make a row for each operand, and one more, of no subset, for the constant 1/2."""
    nowhere, no = np.full(len(operands) + 1, _LEAF), np.zeros(len(operands) + 1, np.bool_)
    return Expressions(
        *(nowhere, nowhere, nowhere),
        cost=np.array([*(operand.cost for operand in operands), 0]),
        value=np.array([*(operand.value for operand in operands), 0.5]),
        probe=np.array([*_PROBES[: len(operands)], 0.5]),
        subset=np.array([*(1 << at for at in range(len(operands))), 0]),
        unit=np.array([*(operand.unit for operand in operands), 0]),
        is_constant=np.array([*(isinstance(operand.leaf, Number) for operand in operands), True]),
        is_product=no,
        has_call=no,
    )


@cache
def _cuts(operands: int, size: int) -> tuple[Column, Column]:
    """List each way to cut a subset of `size` operands in two: the larger mask, and the smaller."""
    cuts = [
        (part, subset ^ part)
        for subset in range(1 << operands)
        if subset.bit_count() == size
        for part in reversed(range(subset))
        if part & subset == part > subset ^ part
    ]
    larger, smaller = np.array(cuts).T
    return larger, smaller


def _cheapest_distinct(subset: Column, cost: Column, probe: Column) -> Column:
    """Index the cheapest of each group of algebraic duplicates, by subset and then by cost."""
    order = (subset << 8 | cost).astype(np.uint16).argsort(kind="stable")  # no cost reaches 256
    keys = (probe * 1e8).round().astype(np.int64) << MOST_OPERANDS | subset
    _, firsts = np.unique(keys[order], return_index=True)
    return order[np.sort(firsts)]


def _joins(
    a: Expressions, b: Expressions, chain_products: bool, functions: bool
) -> Iterator[_Join]:
    """Yield each way to join the expressions `a` and `b` by an operator or a function."""
    shares_unit = (a.unit & b.unit) > 0
    units_differ = (a.unit > 0) & (b.unit > 0) & ~shares_unit
    converts = a.is_constant | b.is_constant
    has_a_number = ~(a.is_constant & b.is_constant)
    # Of the constants only 1, the whole, is added or subtracted; the others convert units.
    has_the_whole = (a.is_constant & (a.value == 1)) | (b.is_constant & (b.value == 1))
    adds, multiplies = has_a_number & (converts == has_the_whole), has_a_number & ~has_the_whole

    cost = _UNITS_DISAGREE * units_differ
    yield _Join("+", adds, a.value + b.value, a.probe + b.probe, cost)
    yield _Join("-", adds, a.value - b.value, a.probe - b.probe, cost)
    yield _Join("-", adds, b.value - a.value, b.probe - a.probe, cost + _OUT_OF_ORDER, True)
    if functions:
        yield from _rounded_divisions(a, b, multiplies)
        yield from _gcd_and_lcm(a, b)
    if not chain_products:
        multiplies = multiplies & (converts | ~(a.is_product | b.is_product))
    by_a, by_b = (multiplies & (abs(side.value) > EPSILON) for side in (a, b))
    yield _Join(
        "*", multiplies, a.value * b.value, a.probe * b.probe, _UNITS_DISAGREE * shares_unit
    )
    yield _Join("/", by_b, a.value / b.value, a.probe / b.probe)
    yield _Join("/", by_a, b.value / a.value, b.probe / a.probe, _OUT_OF_ORDER, True)


def _rounded_divisions(a: Expressions, b: Expressions, divides: Column) -> Iterator[_Join]:
    """Yield `ceil`, `floor` and `mod` of the larger by the smaller, if that leaves a remainder."""
    is_swapped = a.value <= b.value
    dividend, divisor = np.where(is_swapped, (b.value, a.value), (a.value, b.value))
    over, under = np.where(is_swapped, (b.probe, a.probe), (a.probe, b.probe))
    quotient, probe = dividend / divisor, over / under
    fits = divides & ~(a.has_call | b.has_call | _is_whole(quotient))
    fits &= (divisor > EPSILON) & (divisor < dividend) & (dividend < _LARGEST_WHOLE)
    floor_probe = 2 + np.cos(probe)
    yield _Join("ceil", fits, np.ceil(quotient), 2 + np.sin(probe), _FUNCTION_USED, is_swapped)
    yield _Join("floor", fits, np.floor(quotient), floor_probe, _FUNCTION_USED, is_swapped)
    fits = fits & _is_whole(dividend) & _is_whole(divisor)
    remainder = dividend.round() % divisor.round()
    yield _Join("mod", fits, remainder, over - under * floor_probe, _FUNCTION_USED, is_swapped)


def _gcd_and_lcm(a: Expressions, b: Expressions) -> Iterator[_Join]:
    """Yield the gcd and the lcm of `a` and `b`, each only if it is above 1.

    Both must be whole numbers of the text above 1, except that `a` may be a call of the same
    function. Then `b` extends it, as in `gcd(a, b, c)`, which costs nothing more.
    """
    a_is_given, b_is_given = ((side.operator == _LEAF) & ~side.is_constant for side in (a, b))
    fits = b_is_given & (a.value > 1) & (b.value > 1) & _is_whole(a.value) & _is_whole(b.value)
    one, other = np.where(fits, (a.value, b.value), 1).round()
    gcd = np.gcd(one.astype(np.int64), other.astype(np.int64))
    for name, value, degree in (("gcd", gcd, 3), ("lcm", one / gcd * other, 5)):
        is_allowed = fits & (value > 1) & (a_is_given | (a.operator == _CODES[name]))
        probe = (a.probe**degree + b.probe**degree) ** (1 / degree)
        yield _Join(name, is_allowed, value, probe, _FUNCTION_USED * a_is_given)


def _is_whole(value: Column) -> Column:
    size = abs(value)
    return (size < _LARGEST_WHOLE) & (abs(value - value.round()) < EPSILON * np.minimum(size, 1))

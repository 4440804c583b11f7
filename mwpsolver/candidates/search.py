"""`candidates=search`: a search for the likeliest expressions over the numbers of any text."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mwpsolver.candidates.expressions import EPSILON, MOST_OPERANDS, ExpressionTable, Operand
from mwpsolver.candidates.facts import Implied
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.equations.tree import Node, Number, Slot
from mwpsolver.problems.languages.english.nouns import unit_words
from mwpsolver.problems.problem import Problem
from mwpsolver.support.ranges import PositiveCount

_MOST_CONSTANTS = 3
_WIDTHS = {5: 20, 6: 6, 7: 2}
"""The table's width by the number of operands. More of them have more subsets, so it shrinks."""

# A cost of the integer linear program (ILP) of Koncel-Kedziorski et al.
_NOT_WHOLE = 10
# Our costs, for what the ILP does not do
_DIGITS_LEFT_OUT = 4
_WORD_LEFT_OUT = 2
_CONSTANT_USED = 1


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

    def cache_key(self) -> object:
        """Give its settings."""
        settings = self.limit, self.asymmetric, self.chain_products, self.functions
        return "search", settings, self.facts.rows

    def propose(self, problem: Problem) -> Sequence[Node]:
        """Return the `limit` cheapest expressions that the search finds, the cheapest first."""
        operands = _operands(problem, self.facts.implied_by(problem))
        all_whole = all(given.denominator == 1 for given in problem.values)
        return _cheapest(operands, all_whole, self.limit, self.chain_products, self.functions)


@lru_cache(maxsize=1 << 12)
def _cheapest(
    operands: tuple[Operand, ...],
    all_whole: bool,
    limit: int,
    chain_products: bool,
    functions: bool,
) -> Sequence[Node]:
    """Search, unless that has been done lately, as it has for a problem of the validation part."""
    width = _WIDTHS.get(len(operands), min(limit, sys.maxsize))
    table = ExpressionTable(operands, width, chain_products, functions)
    rows = table.ranked
    subset, value = table.expressions.subset[rows], table.expressions.value[rows]
    omission_costs = np.array([operand.omission_cost for operand in operands], int)
    is_left_out = (np.arange(1 << len(operands))[:, None] >> np.arange(len(operands))) % 2 == 0
    omitted = (is_left_out @ omission_costs)[subset]
    cost = table.expressions.cost[rows] + omitted
    if all_whole:
        cost += _NOT_WHOLE * (abs(value - value.round()) > EPSILON)
    is_useful = omitted < omission_costs.sum()  # it has more than constants
    if len(operands) > 1:  # a lone number answers no problem, though its root may
        is_useful &= rows >= len(operands)
    has_several = subset & (subset - 1) > 0  # at equal cost, the root of one number comes first
    order = (2 * cost + has_several)[is_useful].argsort(kind="stable")
    return tuple(table.trees(rows[is_useful][order[:limit]]))


def _operands(problem: Problem, implied: list[Implied]) -> tuple[Operand, ...]:
    """Return the numbers and constants to build on.

    At most `MOST_OPERANDS` are kept. Numbers in digits are preferred to those in words, and then
    later numbers to earlier ones. The `implied` constants take what room is left.
    """
    quantities = problem.quantities
    in_words = [quantity.form == "word" for quantity in quantities]
    by_priority = sorted(range(len(quantities)), key=lambda slot: (in_words[slot], -slot))
    operands = []
    unit_bits: dict[str, int] = defaultdict(lambda: 1 << len(unit_bits))
    for slot in sorted(by_priority[:MOST_OPERANDS]):
        # Floats only order and filter the candidates; answers are computed exactly.
        value = max(min(float(quantities[slot].value), 1e30), -1e30)
        unit = sum(unit_bits[word] for word in unit_words(problem, quantities[slot]))
        omission_cost = _WORD_LEFT_OUT if in_words[slot] else _DIGITS_LEFT_OUT
        operands.append(Operand(Slot(slot), value, omission_cost=omission_cost, unit=unit))
    room = min(_MOST_CONSTANTS, MOST_OPERANDS - len(operands)) if operands else 0
    for fact in implied[:room]:
        operands.append(Operand(Number(fact.value), float(fact.value), _CONSTANT_USED))
    return tuple(operands)

"""Reading calculations that are written with their results, which we call checked sums.

`7+2=9` has no unknown. It is read as `x=7+2`, once the 9 has been checked.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, pairwise

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.functions import is_unary
from mwpsolver.equations.printer import format_number, to_text
from mwpsolver.equations.signs import BLANKS
from mwpsolver.equations.tree import (
    Node,
    Number,
    Operation,
    Unknown,
    decimal_places,
    unknown_at,
    unknowns,
    walk,
    written_fraction,
)
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError

_MOST_NODES = 4 * limits.EQUATION_DEPTH  # results that are used twice double the tree

Chain = Sequence[Node]
"""The expressions of one line that are joined by `=`: `x=7+2=9` is a chain of three."""


def equations_from_chains(chains: Sequence[Chain]) -> list[Node]:
    """Turn chains (expressions joined by `=`) into equations, after checking their stated results.

    A checked sum whose result a later chain uses is a step, and is substituted there:
    `7+2=9; 9*3=27` gives `x=(7+2)*3`. Every other checked sum gets an unknown of its own, or is
    dropped if some chain has an unknown. A last chain without `=` is what is asked, and stays so.

    Raises:
        EquationError: If a stated result is wrong.
    """
    equations: list[Node] = []
    steps = _Steps()
    for chain in chains:
        if len(chain) == 1:
            equations.append(steps.substitute(chain[0]))
            continue
        known = [side for side in chain if not unknowns(side)]
        calculation = _checked_calculation(known) if known else None
        if calculation is not None and len(known) == len(chain):
            steps.add(calculation, result=known[-1] if calculation is not known[-1] else known[0])
            continue
        sides = [steps.substitute(side) for side in chain if side is calculation or unknowns(side)]
        if any(isinstance(side, Unknown) and not _is_blank(side) for side in sides):
            # In `x=7+2=?`, and in a last line `x=?`, the blank only asks for x.
            without_blanks = [side for side in sides if not _is_blank(side)]
            if len(without_blanks) > 1 or (equations and len(sides) == 2):
                sides = without_blanks
        equations += [Operation("=", left, right) for left, right in pairwise(sides)]
    return equations or [
        Operation("=", unknown_at(index), calculation)
        for index, calculation in enumerate(steps.unused)
    ]


def is_true(chain: Chain) -> bool:
    """Tell whether the sides of a `chain` without unknowns are equal, as in `7+2=9`."""
    try:
        _checked_calculation(chain)
    except EquationError:
        return False
    return True


def _is_blank(side: Node) -> bool:
    """Tell whether a side is only a sign for a missing number, such as `?` or `□`."""
    return isinstance(side, Unknown) and side.name in BLANKS


def _is_result(side: Node) -> bool:
    """Tell whether a side is only a number, a fraction or a mixed number."""
    return isinstance(side, Number) or written_fraction(side) is not None


def _checked_calculation(sides: Sequence[Node]) -> Node:
    """Pick the side that shows the calculation, and check that the other sides equal it."""
    if len(sides) == 1:
        return sides[0]
    compound = [side for side in sides if not isinstance(side, Number)] or sides
    result_first = _is_result(compound[0]) and not _is_result(sides[-1])  # 5/8=1/4+3/8
    calculation = compound[1] if result_first else compound[0]
    value = evaluate(calculation, {})
    for side in sides:
        stated = evaluate(side, {})
        if stated != value and not (isinstance(side, Number) and _rounds_to(value, stated)):
            raise EquationError(
                f"the check fails: {to_text(calculation)} is {format_number(value)}, "
                f"not {format_number(stated)}"
            )
    return calculation


def _rounds_to(exact: Fraction, stated: Fraction) -> bool:
    """Tell whether `stated` is `exact` rounded, as in `10/3=3.3` and `1.25*1.5=1.88`.

    A whole number never counts as rounded. Decimals that end must keep two places or more, and
    decimals that never end may also be cut off.
    """
    places = decimal_places(stated) or 0
    if decimal_places(exact) is not None:
        return places > 1 and abs(exact - stated) * 10**places <= Fraction(1, 2)
    shifted = exact * 10**places
    return places > 0 and stated * 10**places in (round(shifted), int(shifted))


class _Steps:
    """The checked sums read so far, by their results, and those that no later line has used."""

    def __init__(self) -> None:
        self.by_result: dict[Fraction, Node] = {}
        self.unused: list[Node] = []

    def add(self, calculation: Node, result: Node) -> None:
        """Record a checked sum under its result, with the earlier steps substituted into it."""
        calculation = self.substitute(calculation)
        self.by_result[evaluate(result, {})] = calculation
        self.unused.append(calculation)

    def substitute(self, tree: Node) -> Node:
        """Replace the first occurrence of each earlier result with the calculation that gave it."""
        if not self.by_result:
            return tree
        tree = self._replace(tree, dict(self.by_result))
        if next(islice(walk(tree), _MOST_NODES, None), None) is not None:
            raise EquationError("equation too long: its steps do not fit in one expression")
        return tree

    def _replace(self, tree: Node, waiting: dict[Fraction, Node]) -> Node:
        value = tree.value if isinstance(tree, Number) else written_fraction(tree)
        # 12/4 is a division, even where an earlier result is 3.
        is_division = isinstance(tree, Operation) and value is not None and value.denominator == 1
        if value is not None and value in waiting and not is_division:
            calculation = waiting.pop(value)
            self.unused = [other for other in self.unused if other is not calculation]
            return calculation
        if not isinstance(tree, Operation):
            return tree
        left = self._replace(tree.left, waiting)
        right = tree.right if is_unary(tree) else self._replace(tree.right, waiting)
        return Operation(tree.operator, left, right)

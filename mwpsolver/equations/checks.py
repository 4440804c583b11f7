"""Sums written with their results: `7+2=9` means `x=7+2`, and the 9 is checked."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, pairwise

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.functions import is_unary
from mwpsolver.equations.notation import BLANKS
from mwpsolver.equations.printer import format_number, to_text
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
"""Expressions that are joined by `=`."""


def without_checks(chains: Sequence[Chain]) -> list[Node]:
    """Equations with unknowns that say what the chains say.

    A checked sum whose result a later line uses is a step: `7+2=9; 9*3=27` is `x=(7+2)*3`.
    """
    equations: list[Node] = []
    steps = _Steps()
    for chain in chains:
        known = [side for side in chain if not unknowns(side)]
        work = _checked_work(known) if known else None
        if work is not None and len(known) == len(chain):
            steps.add(work, result=known[-1] if work is not known[-1] else known[0])
            continue
        sides = [steps.put_into(side) for side in chain if side is work or unknowns(side)]
        if any(isinstance(side, Unknown) and not _is_blank(side) for side in sides):
            # In `x=7+2=?`, and in a last line `x=?`, the blank only asks for x.
            asked = [side for side in sides if not _is_blank(side)]
            sides = asked if len(asked) > 1 or (equations and len(sides) == 2) else sides
        equations += [Operation("=", left, right) for left, right in pairwise(sides)]
    return equations or [
        Operation("=", unknown_at(index), work) for index, work in enumerate(steps.unused)
    ]


def _is_blank(side: Node) -> bool:
    return isinstance(side, Unknown) and side.name in BLANKS


def _is_result(side: Node) -> bool:
    return isinstance(side, Number) or written_fraction(side) is not None


def _checked_work(sides: Sequence[Node]) -> Node:
    """Of sides without unknowns, the one that shows the work. The others must equal it."""
    if len(sides) == 1:
        return sides[0]
    worked = [side for side in sides if not isinstance(side, Number)] or sides
    result_first = _is_result(worked[0]) and not _is_result(sides[-1])  # 5/8=1/4+3/8
    work = worked[1] if result_first else worked[0]
    value = evaluate(work, {})
    for side in sides:
        stated = evaluate(side, {})
        if stated != value and not (isinstance(side, Number) and _rounds_to(value, stated)):
            raise EquationError(
                f"the check fails: {to_text(work)} is {format_number(value)}, "
                f"not {format_number(stated)}"
            )
    return work


def _rounds_to(exact: Fraction, stated: Fraction) -> bool:
    """`10/3=3.3` and `1.25*1.5=1.88` pass. A whole number is never taken for a rounding."""
    places = decimal_places(stated) or 0
    if decimal_places(exact) is not None:
        return places > 1 and abs(exact - stated) * 10**places <= Fraction(1, 2)
    return places > 0 and stated * 10**places in (
        round(exact * 10**places),
        int(exact * 10**places),
    )


class _Steps:
    """The checked sums so far, by their results."""

    def __init__(self) -> None:
        self.work: dict[Fraction, Node] = {}
        self.unused: list[Node] = []

    def add(self, work: Node, result: Node) -> None:
        work = self.put_into(work)
        self.work[evaluate(result, {})] = work
        self.unused.append(work)

    def put_into(self, tree: Node) -> Node:
        """The tree with each earlier sum in the first place that holds its result."""
        if not self.work:
            return tree
        tree = self._replace(tree, dict(self.work))
        if next(islice(walk(tree), _MOST_NODES, None), None) is not None:
            raise EquationError("equation too long: its steps do not fit in one expression")
        return tree

    def _replace(self, tree: Node, waiting: dict[Fraction, Node]) -> Node:
        value = tree.value if isinstance(tree, Number) else written_fraction(tree)
        # 12/4 is a division, even where an earlier result is 3.
        if value is not None and value in waiting and (tree == Number(value) or value % 1):
            work = waiting.pop(value)
            self.unused = [other for other in self.unused if other is not work]
            return work
        if not isinstance(tree, Operation):
            return tree
        left = self._replace(tree.left, waiting)
        right = tree.right if is_unary(tree) else self._replace(tree.right, waiting)
        return Operation(tree.operator, left, right)

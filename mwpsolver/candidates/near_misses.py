"""Equations that are one slip away from a right one, for a scorer to learn from."""

import random
from collections.abc import Iterator

from mwpsolver.equations.tree import ASYMMETRIC, Node, Operation, Slot, is_equation, slots
from mwpsolver.problems.problem import Problem

_BASIC = ("+", "-", "*", "/")


def near_misses_of(template: Node, numbers: int) -> list[Node]:
    """Another operator, operands swapped, another number, a step too few or one too many."""
    spare = [Slot(index) for index in range(numbers) if index not in slots(template)]
    return [tree for tree in dict.fromkeys(_slips(template, spare)) if tree != template]


def with_near_misses(gold: Node, problem: Problem, count: int) -> list[Node]:
    """Return `gold` and at most `count` of its near misses, the same ones in every run."""
    misses = near_misses_of(gold, len(problem.quantities))
    return [gold, *random.Random(problem.text).sample(misses, min(count, len(misses)))]


def _slips(tree: Node, spare: list[Slot]) -> Iterator[Node]:
    if not isinstance(tree, Operation):
        if isinstance(tree, Slot):
            yield from spare
            yield from (Operation(operator, tree, slot) for slot in spare for operator in "+-")
        return
    operator, left, right = tree.operator, tree.left, tree.right
    if not is_equation(tree):
        yield from (left, right)
        yield from (Operation(other, left, right) for other in _BASIC)
        yield from (Operation(other, right, left) for other in ASYMMETRIC)
        yield from (Operation(other, tree, slot) for slot in spare for other in _BASIC)
    yield from (Operation(operator, slip, right) for slip in _slips(left, spare))
    yield from (Operation(operator, left, slip) for slip in _slips(right, spare))

"""Perturbations of a gold equation, which serve a scorer as hard negatives in training.

A template is an expression over slots: `#0` is the first number of the text, `#1` the second.
"""

import random
from collections.abc import Iterator

from mwpsolver.equations.tree import (
    ASYMMETRIC,
    Node,
    Operation,
    Slot,
    is_equation,
    slots,
    split_asked,
    unknowns,
)
from mwpsolver.problems.problem import Problem

_BASIC = ("+", "-", "*", "/")


def near_misses_of(template: Node, numbers: int) -> list[Node]:
    """List the templates that differ from `template` by one edit.

    An edit changes an operator, swaps two operands and joins them by `-` or `/`, puts an unused
    number in place of a used one, or drops or adds one operation. A system that says what is
    asked may also ask for another unknown. A near miss may still have the right value by chance.

    Args:
        template: The template to perturb, usually a gold one.
        numbers: How many numbers the problem has, used or not.
    """
    unused = [Slot(index) for index in range(numbers) if index not in slots(template)]
    edited = [*_other_questions(template), *_perturbations(template, unused)]
    return [tree for tree in dict.fromkeys(edited) if tree != template]


def with_near_misses(gold: Node, problem: Problem, count: int) -> list[Node]:
    """Return `gold` and at most `count` of its near misses, the same for `problem` in every run.

    Those that ask for another unknown come first, since that is the likeliest mistake.
    """
    first = _other_questions(gold)
    misses = [tree for tree in near_misses_of(gold, len(problem.quantities)) if tree not in first]
    drawn = random.Random(problem.text).sample(misses, min(count, len(misses)))
    return [gold, *[*first, *drawn][:count]]


def _other_questions(template: Node) -> list[Node]:
    """List the system with each other unknown as what is asked, if it says what is asked."""
    system, asked = split_asked(template)
    if asked is None:
        return []
    return [Operation(";", system, name) for name in unknowns(system) if name != asked]


def _perturbations(tree: Node, unused: list[Slot]) -> Iterator[Node]:
    """Yield `tree` with each possible edit at each of its nodes, duplicates included."""
    if not isinstance(tree, Operation):
        if isinstance(tree, Slot):
            yield from unused
            yield from (Operation(operator, tree, slot) for slot in unused for operator in "+-")
        return
    operator, left, right = tree.operator, tree.left, tree.right
    if not is_equation(tree):
        yield from (left, right)
        yield from (Operation(other, left, right) for other in _BASIC)
        yield from (Operation(other, right, left) for other in ASYMMETRIC)
        yield from (Operation(other, tree, slot) for slot in unused for other in _BASIC)
    yield from (Operation(operator, new, right) for new in _perturbations(left, unused))
    yield from (Operation(operator, left, new) for new in _perturbations(right, unused))

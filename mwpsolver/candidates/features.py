"""Cheap signs of whether a candidate's value is a plausible answer."""

from fractions import Fraction

from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Node, Number, Operation, Slot, decimal_places, walk
from mwpsolver.problems.problem import Problem

FEATURES = 16


def value_features(problem: Problem, template: Node, answer: Values) -> list[float]:
    """Saved weights depend on the order and the meaning of these."""
    nodes, given = list(walk(template)), problem.values or [Fraction(0)]
    uses = [node.index for node in nodes if isinstance(node, Slot)]
    unused = [quantity for slot, quantity in enumerate(problem.quantities) if slot not in uses]
    digits_unused = sum(quantity.form != "word" for quantity in unused)
    whole = all(value.denominator == 1 for value in answer)
    places = list(map(decimal_places, answer))
    return [
        whole,
        not whole and all(given[slot].denominator == 1 for slot in uses),
        None in places,
        any(count and count > 2 for count in places),
        min(answer) < 0,
        0 in answer,
        any(value in given for value in answer),
        max(answer) > max(given),
        max(answer) < min(given),
        max(answer) < 1,
        digits_unused > 0,
        digits_unused > 1,
        len(unused) > digits_unused,
        len(uses) > len(set(uses)),
        any(isinstance(node, Number) for node in nodes),
        not whole or _has_remainder(template, given),
    ]


def _has_remainder(template: Node, given: list[Fraction]) -> bool:
    """Whether it divides one of the text's numbers by another that does not go into it."""
    return any(
        given[node.right.index] and given[node.left.index] % given[node.right.index]
        for node in walk(template)
        if isinstance(node, Operation)
        and node.operator == "/"
        and isinstance(node.left, Slot)
        and isinstance(node.right, Slot)
    )

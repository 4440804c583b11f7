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
    unused = [it for slot, it in enumerate(problem.quantities) if slot not in uses]
    digits_unused = sum(it.form != "word" for it in unused)
    whole = all(it.denominator == 1 for it in answer)
    places = list(map(decimal_places, answer))
    return [
        whole,
        not whole and all(given[slot].denominator == 1 for slot in uses),
        None in places,
        any(it and it > 2 for it in places),
        min(answer) < 0,
        0 in answer,
        any(it in given for it in answer),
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

"""Moving a template from one problem to another, whose numbers may come in another order."""

import heapq

from mwpsolver.equations.tree import Node, Slot, map_leaves, slots
from mwpsolver.problems.problem import Problem

_WINDOW = 3
_OUT_OF_ORDER = 0.15


def reassigned(template: Node, source: Problem, target: Problem, most: int) -> list[Node]:
    """The template under its likeliest assignments of the target's numbers, each used once.

    A number suits a slot as far as the words around it are those around the source's number.
    """
    used, theirs, ours = sorted(slots(template)), _contexts(source), _contexts(target)
    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for slot in used:
        if slot >= len(theirs):
            return []
        fits = [len(theirs[slot] & it) / len(theirs[slot] | it) for it in ours]
        longer = (
            (cost - fit + _OUT_OF_ORDER * sum(it > number for it in taken), (*taken, number))
            for cost, taken in beam
            for number, fit in enumerate(fits)
            if number not in taken
        )
        beam = heapq.nsmallest(2 * most, longer)
    return [_renumber(template, dict(zip(used, it, strict=True))) for _, it in beam[:most]]


def _renumber(template: Node, numbers: dict[int, int]) -> Node:
    return map_leaves(template, lambda it: Slot(numbers[it.index]) if isinstance(it, Slot) else it)


def _contexts(problem: Problem) -> list[set[str]]:
    """For each quantity the words near it, and again its neighbours and itself by their place."""
    words = ["", *problem.words(), ""]
    return [
        {*words[max(at - _WINDOW, 0) : at + _WINDOW + 1]}
        | {f"{side} {words[at + side]}" for side in (-1, 0, 1)}
        for at in (quantity.position + 1 for quantity in problem.quantities)
    ]

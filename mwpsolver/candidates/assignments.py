"""Moving a template from one problem to another, whose numbers may come in another order."""

import heapq

from mwpsolver.equations.tree import Node, Slot, map_leaves, slots
from mwpsolver.problems.problem import Problem

Contexts = list[str]

_WINDOW = 3
_OUT_OF_ORDER = 0.15


def reassigned(template: Node, theirs: Contexts, ours: Contexts, most: int) -> list[Node]:
    """The template under its likeliest assignments of our numbers, each used once.

    A number suits a slot as far as the words around it are those around their number.
    """
    used = sorted(slots(template))
    our_words = [set(context.split()) for context in ours]
    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for slot in used:
        if slot >= len(theirs):
            return []
        words = set(theirs[slot].split())
        fits = [len(words & nearby) / len(words | nearby) for nearby in our_words]
        longer = (
            (cost - fit + _OUT_OF_ORDER * sum(other > number for other in taken), (*taken, number))
            for cost, taken in beam
            for number, fit in enumerate(fits)
            if number not in taken
        )
        beam = heapq.nsmallest(2 * most, longer)
    return [_renumber(template, dict(zip(used, taken, strict=True))) for _, taken in beam[:most]]


def _renumber(template: Node, numbers: dict[int, int]) -> Node:
    return map_leaves(
        template, lambda leaf: Slot(numbers[leaf.index]) if isinstance(leaf, Slot) else leaf
    )


def contexts_of(problem: Problem) -> Contexts:
    """For each quantity the words near it, and again its neighbours and itself by their place."""
    words = ["<end>", *problem.words(), "<end>"]
    return [
        " ".join(
            words[max(at - _WINDOW, 0) : at + _WINDOW + 1]
            + [f"{side}:{words[at + side]}" for side in (-1, 0, 1)]
        )
        for at in (quantity.position + 1 for quantity in problem.quantities)
    ]

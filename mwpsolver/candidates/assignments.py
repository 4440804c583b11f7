"""Moving a template from one problem to another, whose numbers may come in another order.

A template is an expression over slots: `#0` is the first number of the text, `#1` the second.
"""

import heapq

from mwpsolver.equations.tree import Node, Slot, map_leaves, slots
from mwpsolver.problems.problem import Problem

Contexts = list[str]
"""For each quantity of a problem, the words around it, joined by spaces."""

_WINDOW = 3
_SWAP_COST = 0.15


def reassigned(template: Node, theirs: Contexts, ours: Contexts, most: int) -> list[Node]:
    """Fill the slots of another problem's template with our problem's numbers, in the best ways.

    A beam search gives each slot a different number of ours. A choice is scored by the Jaccard
    similarity between the words around our number and those around the slot's number in the other
    problem. Each pair of numbers that changes its order costs a little.

    Args:
        template: The template, over the slots of the other problem.
        theirs: The `contexts_of` the problem that the template comes from.
        ours: The `contexts_of` the problem to move it to.
        most: How many assignments to return at most.

    Returns:
        Templates over our slots, the best first. There are none if we have too few numbers.
    """
    used = sorted(slots(template))
    our_words = [set(context.split()) for context in ours]
    beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    for slot in used:
        if slot >= len(theirs):
            return []
        words = set(theirs[slot].split())
        similarities = [len(words & nearby) / len(words | nearby) for nearby in our_words]
        extended = []
        for cost, taken in beam:
            for number, similarity in enumerate(similarities):
                if number not in taken:
                    swaps = sum(other > number for other in taken)
                    extended.append((cost - similarity + _SWAP_COST * swaps, (*taken, number)))
        beam = heapq.nsmallest(2 * most, extended)
    return [_renumber(template, dict(zip(used, taken, strict=True))) for _, taken in beam[:most]]


def _renumber(template: Node, numbers: dict[int, int]) -> Node:
    return map_leaves(
        template, lambda leaf: Slot(numbers[leaf.index]) if isinstance(leaf, Slot) else leaf
    )


def contexts_of(problem: Problem) -> Contexts:
    """List the words within three tokens of each quantity of `problem`.

    The quantity and the token on either side of it are listed again with their offsets, as in
    `-1:ate 0:<number> 1:figs`, so that a word in the same position counts twice.
    """
    words = ["<end>", *problem.words(), "<end>"]
    contexts = []
    for quantity in problem.quantities:
        at = quantity.position + 1
        window = words[max(at - _WINDOW, 0) : at + _WINDOW + 1]
        by_offset = [f"{offset}:{words[at + offset]}" for offset in (-1, 0, 1)]
        contexts.append(" ".join(window + by_offset))
    return contexts

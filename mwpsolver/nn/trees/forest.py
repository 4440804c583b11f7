"""Store binary trees as arrays, and order their nodes so that a whole level is encoded at once.

A `ForestBuilder` turns trees into a `Forest`, in which equal subtrees are stored once. `merge`
joins the forests of a batch, and `make_schedule` sorts the nodes by height, leaves first.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

ABSENT = -1
"""Stands for a missing child. As an index it is a buffer's last row, which holds the zero state."""


class Forest(NamedTuple):
    """Binary trees that share their equal subtrees."""

    nodes: NDArray[np.int32]
    """[node, 4]: the node's row in a table of input vectors, its two children, and its height."""
    roots: NDArray[np.int32]
    """[tree]: the node at the top of each tree."""


class ForestBuilder:
    """Collects nodes from the leaves up, and gives equal subtrees the same number."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._nodes: list[int] = []  # four numbers a node, as in `Forest`
        self._heights = {ABSENT: -1}

    def add(self, row: int, left: int = ABSENT, right: int = ABSENT) -> int:
        """Add a node, unless an equal one is there already, and return its number.

        Args:
            row: The row of the input table that the node reads.
            left: The number that `add` returned for its left child.
            right: The same for its right child.
        """
        number = self._numbers.setdefault((row, left, right), len(self._numbers))
        if number not in self._heights:
            height = self._heights[number] = max(self._heights[left], self._heights[right]) + 1
            self._nodes += row, left, right, height
        return number

    def finish(self, roots: Sequence[int]) -> Forest:
        """Return the forest that has a tree under each of the nodes `roots`."""
        return Forest(np.array(self._nodes, np.int32).reshape(-1, 4), np.array(roots, np.int32))


class Level(NamedTuple):
    """Where the nodes of one height lie in a `Schedule`. Those that have a parent come first."""

    nodes: slice
    children: slice
    """The part of `nodes` that has a parent, and so is some node's child."""
    projections: slice
    """The rows of those children in the buffer of projections."""


class Schedule(NamedTuple):
    """A forest's nodes in order of height, as the index tensors that a tree cell needs.

    A projection is a child's state times the recurrent weights, which `TreeLstm` computes once for
    all the child's parents. The indices assume that a buffer of states or projections has one more
    row at its end, for `ABSENT`.
    """

    inputs: Tensor
    """[input]: the rows of the input table that are in use."""
    input_of: Tensor
    """[node]: the node's input, as an index into `inputs`."""
    child_nodes: Tensor
    """[side, node]: the node's left and right child."""
    child_projections: Tensor
    """[side, node]: the projections of those children."""
    projected: Tensor
    """[projection]: the node that each projection belongs to."""
    roots: Tensor
    """[tree]: the node at the top of each tree."""
    levels: list[Level]
    """From the leaves up. They are plain integers, so that a loop never waits for the device."""


def merge(forests: Sequence[Forest], row_offsets: Sequence[int], shared_rows: int) -> Forest:
    """Join several forests into one that reads from a single input table.

    Args:
        forests: Their trees keep this order.
        row_offsets: For each forest, how far its own input rows move down in the joint table.
        shared_rows: How many rows at the top of the table all forests share. These do not move.
    """
    sizes = [len(forest.nodes) for forest in forests]
    starts = np.cumsum([0, *sizes[:-1]], dtype=np.int32)
    nodes = np.concatenate([forest.nodes for forest in forests])
    rows, children = nodes[:, 0], nodes[:, 1:3]  # views, which are changed in place
    rows += np.where(rows >= shared_rows, np.repeat(np.array(row_offsets, np.int32), sizes), 0)
    children += np.where(children != ABSENT, np.repeat(starts, sizes)[:, None], 0)
    roots = [forest.roots + start for forest, start in zip(forests, starts, strict=True)]
    return Forest(nodes, np.concatenate(roots))


def make_schedule(forest: Forest) -> Schedule:
    """Sort the nodes under the forest's roots by height, and drop all other nodes."""
    rows, children, heights = forest.nodes[:, 0], forest.nodes[:, 1:3], forest.nodes[:, 3]
    needed = np.zeros(len(rows) + 1, bool)  # the last place is for ABSENT
    frontier = forest.roots
    while len(frontier):
        below = children[frontier].ravel()
        needed[below] = True
        frontier = np.unique(below[below != ABSENT])
    is_child = needed[:-1].copy()
    needed[forest.roots] = True
    kept = np.flatnonzero(needed[:-1])
    # Each height has two groups: first the nodes that have a parent, then those that have none.
    groups = 2 * heights[kept] + ~is_child[kept]
    order = kept[np.argsort(groups, kind="stable")]
    projected = np.flatnonzero(is_child[order])
    node_of, projection_of = _places(order, len(rows)), _places(order[projected], len(rows))
    inputs, input_of = np.unique(rows[order], return_inverse=True)
    sides = np.ascontiguousarray(children[order].T)
    return Schedule(
        inputs=_index_tensor(inputs),
        input_of=_index_tensor(input_of),
        child_nodes=_index_tensor(node_of[sides]),
        child_projections=_index_tensor(projection_of[sides]),
        projected=_index_tensor(projected),
        roots=_index_tensor(node_of[forest.roots]),
        levels=_levels(np.bincount(groups).tolist()),
    )


def _index_tensor(array: NDArray[np.integer]) -> Tensor:
    return torch.from_numpy(array.astype(np.int64, copy=False))


def _places(members: NDArray[np.int64], node_count: int) -> NDArray[np.int64]:
    """Map each node to its place in `members`, and `ABSENT` to the place after the last."""
    places = np.full(node_count + 1, len(members))
    places[members] = np.arange(len(members))
    return places


def _levels(group_sizes: list[int]) -> list[Level]:
    """Lay out the levels, given how many nodes with and without a parent each height has."""
    levels, node, projection = [], 0, 0
    for with_parent, without in zip(group_sizes[::2], [*group_sizes, 0][1::2], strict=False):
        nodes, children = slice(node, node + with_parent + without), slice(node, node + with_parent)
        projections = slice(projection, projection + with_parent)
        levels.append(Level(nodes, children, projections))
        node, projection = nodes.stop, projections.stop
    return levels

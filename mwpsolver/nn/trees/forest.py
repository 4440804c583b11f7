"""Trees as arrays with shared subtrees, and the schedule that encodes them level by level."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

ABSENT = -1
"""The child of a leaf. As an index it is the last row of a buffer, which holds the zero state."""


class Forest(NamedTuple):
    nodes: NDArray[np.int32]
    """[node, 4]: the node's row in a table of inputs, its two children, and its height."""
    roots: NDArray[np.int32]
    """[tree]"""


class ForestBuilder:
    """Collects nodes, and gives equal subtrees one number."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._nodes: list[tuple[int, int, int, int]] = []

    def add(self, row: int, left: int = ABSENT, right: int = ABSENT) -> int:
        number = self._numbers.setdefault((row, left, right), len(self._nodes))
        if number == len(self._nodes):
            below = [self._nodes[child][3] for child in (left, right) if child != ABSENT]
            self._nodes.append((row, left, right, max(below, default=-1) + 1))
        return number

    def finish(self, roots: Sequence[int]) -> Forest:
        return Forest(np.array(self._nodes, np.int32).reshape(-1, 4), np.array(roots, np.int32))


class Level(NamedTuple):
    """The nodes of one height. Those that are some node's child come first."""

    nodes: slice
    children: slice
    """Those of `nodes` that are children."""
    projections: slice
    """Their rows in the buffer of projected states."""


class Schedule(NamedTuple):
    """Nodes in order of height. Node and projection buffers end with a row for `ABSENT`."""

    inputs: Tensor
    """[input]: the rows of the input table that are in use."""
    input_of: Tensor
    """[node]: an index into `inputs`."""
    child_nodes: Tensor
    """[side, node]"""
    child_projections: Tensor
    """[side, node]"""
    projected: Tensor
    """[projection]: the node that each projection belongs to."""
    roots: Tensor
    """[tree]"""
    levels: list[Level]
    """Plain integers, so that the loop over levels never waits for the device."""


def merge(forests: Sequence[Forest], row_offsets: Sequence[int], shared_rows: int) -> Forest:
    """One forest. Input rows from `shared_rows` on are a forest's own, and move by its offset."""
    sizes = [len(forest.nodes) for forest in forests]
    starts = np.cumsum([0, *sizes[:-1]], dtype=np.int32)
    nodes = np.concatenate([forest.nodes for forest in forests])
    nodes[:, 0] += np.repeat(np.array(row_offsets, np.int32), sizes) * (nodes[:, 0] >= shared_rows)
    nodes[:, 1:3] += np.repeat(starts, sizes)[:, None] * (nodes[:, 1:3] != ABSENT)
    roots = [forest.roots + start for forest, start in zip(forests, starts, strict=True)]
    return Forest(nodes, np.concatenate(roots))


def schedule(forest: Forest) -> Schedule:
    """Order the nodes under the forest's roots for encoding, and drop the others."""
    rows, children, heights = forest.nodes[:, 0], forest.nodes[:, 1:3], forest.nodes[:, 3]
    needed = np.zeros(len(rows) + 1, bool)
    frontier = forest.roots
    while len(frontier):
        below = children[frontier].ravel()
        needed[below] = True
        frontier = np.unique(below[below != ABSENT])
    is_child = needed[:-1].copy()
    needed[forest.roots] = True
    kept = np.flatnonzero(needed[:-1])
    groups = 2 * heights[kept] + ~is_child[kept]
    order = kept[np.argsort(groups, kind="stable")]
    projected = np.flatnonzero(is_child[order])
    node_of, projection_of = _ranks(order, len(rows)), _ranks(order[projected], len(rows))
    inputs, input_of = np.unique(rows[order], return_inverse=True)
    sides = np.ascontiguousarray(children[order].T)
    arrays = (
        inputs,
        input_of,
        node_of[sides],
        projection_of[sides],
        projected,
        node_of[forest.roots],
    )
    a, b, c, d, e, f = (torch.from_numpy(array.astype(np.int64, copy=False)) for array in arrays)
    return Schedule(a, b, c, d, e, f, _levels(np.bincount(groups).tolist()))


def _ranks(members: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """Each member's place among the members; `ABSENT` gets the place after the last."""
    ranks = np.full(size + 1, len(members))
    ranks[members] = np.arange(len(members))
    return ranks


def _levels(group_sizes: list[int]) -> list[Level]:
    levels, node, projection = [], 0, 0
    for children, others in zip(group_sizes[::2], [*group_sizes, 0][1::2], strict=False):
        levels.append(
            Level(
                slice(node, node + children + others),
                slice(node, node + children),
                slice(projection, projection + children),
            )
        )
        node, projection = node + children + others, projection + children
    return levels

"""Encoders of candidate equations. A leaf reads its quantity's state, an operator its embedding."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor, nn

from mwpsolver.equations.tree import Leaf, Node, Operation
from mwpsolver.nn.trees.forest import ABSENT, Forest, ForestBuilder, Schedule
from mwpsolver.nn.trees.tree_lstm import TreeLstm
from mwpsolver.support.errors import ConfigError

RowOf = Callable[[Leaf | str], int]
"""The row of the input table for a leaf, an operator or a bracket."""


class EquationEncoder(nn.Module, ABC):
    def __init__(self, cells: Sequence[TreeLstm]) -> None:
        super().__init__()
        self.cells = nn.ModuleList(cells)
        self.size = sum(cell.size for cell in cells)

    @abstractmethod
    def forests(self, trees: Sequence[Node], row_of: RowOf) -> list[Forest]:
        """What each cell reads, with a root for each tree."""

    def forward(self, table: Tensor, plans: Sequence[Schedule]) -> Tensor:
        """[input row, input_size] -> [tree, size]"""
        roots = [cell(table, plan) for cell, plan in zip(self.cells, plans, strict=True)]
        return roots[0] if len(roots) == 1 else torch.cat(roots, dim=1)


class TreeEncoder(EquationEncoder):
    def __init__(self, input_size: int, size: int, ordered: bool, kernels: str) -> None:
        super().__init__([TreeLstm(input_size, size, ordered, kernels)])
        self.ordered = ordered

    def forests(self, trees: Sequence[Node], row_of: RowOf) -> list[Forest]:
        builder = ForestBuilder()

        def add(node: Node) -> int:
            if isinstance(node, Operation):
                # To the child-sum cell a-b and b-a are one node, and so they tie exactly.
                children = [add(node.left), add(node.right)]
                return builder.add(
                    row_of(node.operator), *(children if self.ordered else sorted(children))
                )
            return builder.add(row_of(node))

        return [builder.finish([add(tree) for tree in trees])]


class SequenceEncoder(EquationEncoder):
    """A BiLSTM over the fully bracketed equation.

    An LSTM is a child-sum Tree-LSTM over a chain. Run as one, it reads each prefix (and, going
    backwards, each suffix) that a problem's candidates share only once.
    """

    def __init__(self, input_size: int, size: int, kernels: str) -> None:
        super().__init__([TreeLstm(input_size, size // 2, False, kernels) for _ in range(2)])

    def forests(self, trees: Sequence[Node], row_of: RowOf) -> list[Forest]:
        sequences = [list(map(row_of, in_order(tree))) for tree in trees]
        return [_chains(sequences), _chains([sequence[::-1] for sequence in sequences])]


def equation_encoder(cell: str, input_size: int, size: int, kernels: str) -> EquationEncoder:
    if cell == "sequence":
        return SequenceEncoder(input_size, size, kernels)
    if cell not in ("child_sum", "n_ary"):
        raise ConfigError(f"model.encoder must be sequence, child_sum or n_ary, not {cell!r}")
    return TreeEncoder(input_size, size, cell == "n_ary", kernels)


def in_order(tree: Node) -> Iterator[Leaf | str]:
    if isinstance(tree, Operation):
        yield from ("(", *in_order(tree.left), tree.operator, *in_order(tree.right), ")")
    else:
        yield tree


def _chains(sequences: list[list[int]]) -> Forest:
    builder, ends = ForestBuilder(), []
    for sequence in sequences:
        node = ABSENT
        for row in sequence:
            node = builder.add(row, node)
        ends.append(node)
    return builder.finish(ends)

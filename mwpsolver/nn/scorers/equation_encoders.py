"""Encode a candidate equation as one vector, by reading it as a tree or as a sequence.

A cell is a recursive network, such as a Tree-LSTM. It runs over a forest, which holds many trees as
arrays, in the order that the forest's schedule gives: from the leaves up.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import torch
from torch import Tensor, nn

from mwpsolver.equations.printer import format_leaf
from mwpsolver.equations.tree import OPERATORS, Leaf, Node, Operation, Slot, walk
from mwpsolver.nn.trees.cells import TreeCell, TreeLstm
from mwpsolver.nn.trees.forest import ABSENT, Forest, ForestBuilder, Schedule
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import digest

OTHER, QUANTITY = "<other>", "<quantity>"
"""The symbol for anything outside the vocabulary, and the one for every number of the text."""

RowOf = Callable[[Leaf | str], int]
"""Gives the row of the input table for a leaf, an operator or a bracket."""
BuildCell = Callable[[int, int], TreeCell | TreeLstm]
"""Makes a tree cell from its input size and its size."""


def name_of(symbol: Leaf | str) -> str:
    """Return the string under which a checkpoint stores a leaf, an operator or a bracket."""
    return symbol if isinstance(symbol, str) else format_leaf(symbol)


def symbols_of(trees: Iterable[Node], more: Sequence[str] = ()) -> list[str]:
    """List the names for a `SymbolTable`, each once. The operators are always among them.

    Args:
        trees: Their constants, unknowns and functions are added.
        more: Further names to add, such as brackets.
    """
    used = (
        node.operator if isinstance(node, Operation) else name_of(node)
        for tree in trees
        for node in walk(tree)
        if not isinstance(node, Slot)
    )
    return list(dict.fromkeys([OTHER, QUANTITY, *OPERATORS, *more, *used]))


class SymbolTable:
    """Maps symbols to the rows of an embedding matrix, in the order of their `names`."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self.checksum = digest(self.names)
        self._rows = {name: row for row, name in enumerate(names)}

    def row_of(self, symbol: Leaf | str) -> int:
        """Look up a symbol's row. The text's numbers share one, and unlisted symbols another."""
        name = QUANTITY if isinstance(symbol, Slot) else name_of(symbol)
        return self._rows.get(name, self._rows[OTHER])

    def __len__(self) -> int:
        return len(self.names)


class EquationEncoder(nn.Module, ABC):
    """Runs each of its `cells` over a forest of the equations, and joins the roots' states."""

    layout: str
    """Names the way in which `forests` lays equations out."""

    def __init__(self, cells: Sequence[TreeCell | TreeLstm]) -> None:
        super().__init__()
        self.cells = nn.ModuleList(cells)
        self.size = sum(cell.size for cell in cells)

    @abstractmethod
    def forests(self, trees: Sequence[Node], row_of: RowOf) -> list[Forest]:
        """Lay equations out as one forest for each cell.

        Args:
            trees: The equations. Each forest has a root for each of them.
            row_of: Says which input vector a symbol reads.
        """

    def forward(self, table: Tensor, schedules: Sequence[Schedule]) -> Tensor:
        """Encode each equation.

        Args:
            table: [input row, input_size]. The vectors that the nodes read.
            schedules: For each cell, the schedule of its forest.

        Returns:
            [tree, size]
        """
        roots = [cell(table, own) for cell, own in zip(self.cells, schedules, strict=True)]
        return roots[0] if len(roots) == 1 else torch.cat(roots, dim=1)


class TreeEncoder(EquationEncoder):
    """Runs one `cell` over each equation's own tree."""

    def __init__(self, cell: TreeCell | TreeLstm) -> None:
        super().__init__([cell])
        self.ordered = cell.ordered
        self.layout = "ordered trees" if cell.ordered else "unordered trees"

    def forests(self, trees: Sequence[Node], row_of: RowOf) -> list[Forest]:
        """Return one forest of the trees. For an unordered cell, operand order is dropped."""
        builder, row_of = ForestBuilder(), cache(row_of)

        @cache
        def add(node: Node) -> int:
            if not isinstance(node, Operation):
                return builder.add(row_of(node))
            left, right = add(node.left), add(node.right)
            if not self.ordered and left > right:
                left, right = right, left  # a-b and b-a become one node, and so they tie exactly
            return builder.add(row_of(node.operator), left, right)

        return [builder.finish([add(tree) for tree in trees])]


class SequenceEncoder(EquationEncoder):
    """Runs two cells over the fully bracketed equation, one forwards and one backwards.

    A sequence is a chain, in which each symbol's left child is the symbol before it. Over a chain
    a child-sum Tree-LSTM is an LSTM, so two of them are a BiLSTM. Run this way, it reads each
    prefix (and, going backwards, each suffix) that a problem's candidates share only once.
    """

    layout = "chains"

    def forests(self, trees: Sequence[Node], row_of: RowOf) -> list[Forest]:
        """Return two forests of chains: the equations' symbols in order, and in reverse."""
        sequences = [list(map(row_of, in_order(tree))) for tree in trees]
        return [_chains(sequences), _chains([sequence[::-1] for sequence in sequences])]


def equation_encoder(kind: str, build: BuildCell, input_size: int, size: int) -> EquationEncoder:
    """Create the encoder that the setting `model.encoder` names.

    Args:
        kind: `n_ary` or `child_sum` for a tree, or `sequence`.
        build: Makes the cells.
        input_size: The width of the vectors that the nodes read.
        size: The width of an equation's encoding. Each direction of a sequence has half of it.
    """
    if kind == "sequence":
        return SequenceEncoder([build(input_size, size // 2) for _ in range(2)])
    if kind not in ("child_sum", "n_ary"):
        raise ConfigError(f"model.encoder must be sequence, child_sum or n_ary, not {kind!r}")
    cell = build(input_size, size)
    if kind == "child_sum" and cell.ordered:
        raise ConfigError("model.encoder=child_sum needs a tree cell with `ordered = False`")
    return TreeEncoder(cell)


def in_order(tree: Node) -> Iterator[Leaf | str]:
    """Yield the symbols of a tree with all its brackets: `a+b*c` gives `( a + ( b * c ) )`."""
    if isinstance(tree, Operation):
        yield from ("(", *in_order(tree.left), tree.operator, *in_order(tree.right), ")")
    else:
        yield tree


def _chains(sequences: list[list[int]]) -> Forest:
    """Build a forest of chains from sequences of input rows. A chain's root is its last symbol."""
    builder, ends = ForestBuilder(), []
    for sequence in sequences:
        node = ABSENT
        for row in sequence:
            node = builder.add(row, node)
        ends.append(node)
    return builder.finish(ends)

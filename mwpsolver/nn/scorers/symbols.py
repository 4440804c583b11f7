"""The symbols that a scorer has a learned vector for."""

from collections.abc import Iterable, Sequence

from mwpsolver.equations.printer import format_leaf
from mwpsolver.equations.tree import OPERATORS, Leaf, Node, Operation, Slot, walk

OTHER, QUANTITY = "<other>", "<quantity>"


def name_of(symbol: Leaf | str) -> str:
    """How a checkpoint writes a leaf, an operator or a bracket."""
    return symbol if isinstance(symbol, str) else format_leaf(symbol)


def symbols_of(trees: Iterable[Node], more: Sequence[str] = ()) -> list[str]:
    """The operators, and the constants, unknowns and functions that these trees have."""
    used = (
        node.operator if isinstance(node, Operation) else name_of(node)
        for tree in trees
        for node in walk(tree)
        if not isinstance(node, Slot)
    )
    return list(dict.fromkeys([OTHER, QUANTITY, *OPERATORS, *more, *used]))


class SymbolTable:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._rows = {name: row for row, name in enumerate(names)}

    def row_of(self, symbol: Leaf | str) -> int:
        name = QUANTITY if isinstance(symbol, Slot) else name_of(symbol)
        return self._rows.get(name, self._rows[OTHER])

    def __len__(self) -> int:
        return len(self.names)

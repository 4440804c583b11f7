"""The scorer's vocabulary: the operators, constants and unknowns that it has a vector for."""

from collections.abc import Iterable, Sequence

from mwpsolver.equations.printer import format_leaf
from mwpsolver.equations.tree import OPERATORS, Leaf, Node, Operation, Slot, walk

OTHER, QUANTITY = "<other>", "<quantity>"
"""The symbol for anything outside the vocabulary, and the one for every number of the text."""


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
        self._rows = {name: row for row, name in enumerate(names)}

    def row_of(self, symbol: Leaf | str) -> int:
        """Look up a symbol's row. All slots share one row, and so do all unknown symbols."""
        name = QUANTITY if isinstance(symbol, Slot) else name_of(symbol)
        return self._rows.get(name, self._rows[OTHER])

    def __len__(self) -> int:
        return len(self.names)

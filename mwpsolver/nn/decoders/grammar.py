"""Equations in prefix notation, under a grammar that lets only well-formed ones be written."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from mwpsolver.equations.tree import FUNCTIONS, OPERATORS, Leaf, Node, Operation, Slot, walk

END = 0
"""Fills a sequence after its equation is complete, and is the decoder's first input."""


class PrefixGrammar:
    """The symbols of some templates. Slots come last, in order, from `first_slot` on.

    A partial sequence owes some equations and some operands. Each symbol changes those debts,
    and is allowed only if it is of the kind owed and the rest still fits in `max_length`.
    """

    def __init__(self, templates: Sequence[Node]) -> None:
        nodes = [node for template in templates for node in walk(template)]
        leaves = dict.fromkeys(node for node in nodes if not isinstance(node, Operation))
        slots = max((leaf.index + 1 for leaf in leaves if isinstance(leaf, Slot)), default=1)
        used = {node.operator for node in nodes if isinstance(node, Operation)}
        self.symbols: list[Leaf | str] = [""]
        self.symbols += [operator for operator in (*OPERATORS, *FUNCTIONS) if operator in used]
        self.symbols += [leaf for leaf in leaves if not isinstance(leaf, Slot)]
        self.first_slot = len(self.symbols)
        self.symbols += map(Slot, range(slots))
        self.max_length = max(len(list(walk(template))) for template in templates)
        self._numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        self.changes = torch.tensor([_change(symbol) for symbol in self.symbols])

    def write(self, template: Node) -> list[int] | None:
        """The template's symbols, or None if this grammar cannot write it."""
        symbols = [
            node.operator if isinstance(node, Operation) else node for node in walk(template)
        ]
        if len(symbols) > self.max_length or not self._numbers.keys() >= set(symbols):
            return None
        return [self._numbers[symbol] for symbol in symbols]

    def read(self, numbers: Iterator[int]) -> Node:
        symbol = self.symbols[next(numbers)]
        if isinstance(symbol, str):
            return Operation(symbol, self.read(numbers), self.read(numbers))
        return symbol

    def allowed(self, debts: Tensor, steps_left: int) -> Tensor:
        """[..., 2] -> [..., symbol]"""
        changes = self.changes.to(debts.device)
        equations, operands = debts[..., :1], debts[..., 1:]
        structural, is_end = changes[:, 0] != 0, (changes == 0).all(dim=1)
        in_expression = (operands > 0) & ~structural & ~is_end
        between = (operands == 0) & torch.where(equations > 0, structural, is_end)
        shortest_rest = 3 * (equations + changes[:, 0]) + operands + changes[:, 1]
        return (in_expression | between) & (shortest_rest < steps_left)


def _change(symbol: Leaf | str) -> tuple[int, int]:
    """How a symbol changes the equations and the operands that are owed."""
    if not isinstance(symbol, str):
        return 0, -1
    return {"": (0, 0), ";": (1, 0), "=": (-1, 2)}.get(symbol, (0, 1))

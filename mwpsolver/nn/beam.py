"""Batched beam search over equations in prefix notation, which can only be well formed."""

from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor

from mwpsolver.equations.tree import OPERATORS, Leaf, Node, Operation, Slot, walk

END = 0
"""Fills a sequence after its equation is complete, and is the decoder's first input."""

Step = Callable[[Tensor, Tensor, int], tuple[Tensor, Tensor]]
"""Last symbols [problem, beam], state [problem * beam, ...] and step number, to logits
[problem, beam, symbol] and the next state."""


class PrefixGrammar:
    """The symbols of some templates. Slots come last, in order, from `first_slot` on.

    A partial sequence owes some equations and some operands. Each symbol changes those debts,
    and is allowed only if it is of the kind owed and the rest still fits in `max_length`.
    """

    def __init__(self, templates: Sequence[Node]) -> None:
        nodes = [list(walk(template)) for template in templates]
        leaves = dict.fromkeys(it for tree in nodes for it in tree if not isinstance(it, Operation))
        slots = max((it.index + 1 for it in leaves if isinstance(it, Slot)), default=1)
        used = {it.operator for tree in nodes for it in tree if isinstance(it, Operation)}
        self.symbols: list[Leaf | str] = ["", *(it for it in OPERATORS if it in used)]
        self.symbols += [it for it in leaves if not isinstance(it, Slot)]
        self.first_slot = len(self.symbols)
        self.symbols += map(Slot, range(slots))
        self.max_length = max(map(len, nodes))
        self._numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        self.changes = torch.tensor([_change(symbol) for symbol in self.symbols])

    def write(self, template: Node) -> list[int] | None:
        """The template's symbols, or None if this grammar cannot write it."""
        symbols = [it.operator if isinstance(it, Operation) else it for it in walk(template)]
        if len(symbols) > self.max_length or any(it not in self._numbers for it in symbols):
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


def beam_search(
    step: Step, state: Tensor, grammar: PrefixGrammar, width: int
) -> list[list[tuple[Node, float]]]:
    """Each problem's best equations with their probabilities, from its state [problem, ...]."""
    problems, device = len(state), state.device
    state = state.repeat_interleave(width, dim=0)
    scores = torch.full((problems, width), -torch.inf, device=device)
    scores[:, 0] = 0
    written = torch.full((problems, width, 1), END, device=device)
    debts = torch.tensor([1, 0], device=device).expand(problems, width, 2)
    rows, changes = torch.arange(problems, device=device)[:, None], grammar.changes.to(device)
    for position in range(grammar.max_length):
        logits, state = step(written[..., -1], state, position)
        allowed = grammar.allowed(debts, grammar.max_length - position)
        gains = logits.float().log_softmax(dim=2)
        gains[..., END] = 0  # a complete equation keeps its score
        totals = scores[..., None] + gains.masked_fill(~allowed, -torch.inf)
        scores, best = totals.flatten(1).topk(width)
        origins, symbols = best // totals.shape[2], best % totals.shape[2]
        written = torch.cat([written[rows, origins], symbols[..., None]], dim=2)
        debts = debts[rows, origins] + changes[symbols]
        state = state[(rows * width + origins).flatten()]
        if not (debts.any(dim=2) & scores.isfinite()).any():
            break
    return [
        [(grammar.read(iter(it[1:])), chance) for it, chance in zip(*beam, strict=True) if chance]
        for beam in zip(written.tolist(), scores.double().exp().tolist(), strict=True)
    ]

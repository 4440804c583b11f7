"""A grammar of equations in prefix notation, and a beam search that writes only what it allows.

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor

from mwpsolver.equations.tree import (
    FUNCTIONS,
    OPERATORS,
    Leaf,
    Node,
    Operation,
    Slot,
    split_asked,
    walk,
)

END = 0
"""The id that fills a sequence after its equation is complete. It is also the first input."""
State = TypeVar("State", bound=Tensor | tuple[Tensor, ...])
"""What a decoder keeps between steps: a tensor or a named tuple of them, with a row for a beam."""


class PrefixGrammar:
    """A vocabulary of equation symbols, with the rules for which of them may come next.

    In prefix notation `x=#0-#1` is `= x - #0 #1`. Two counts describe an unfinished sequence: the
    equations and the operands that are still pending. They start at (1, 0), each symbol changes
    them, and the sequence is complete at (0, 0).

    If some training template says what is asked, as `x+y=#0; x-y=#1; y` does, an expression may
    take the place of a system's last equation.

    Args:
        templates: The training templates, which give the symbols and the greatest length.

    Attributes:
        symbols: The symbol of each id: "" for `END`, the operators, the constants and unknowns,
            and last the slots in order.
        first_slot: The id of the slot `#0`.
        max_length: The number of symbols in the longest template.
        can_ask: Whether a system may end in an expression.
        changes: What each symbol adds to the pending equations and operands [symbol, 2].
    """

    def __init__(self, templates: Sequence[Node]) -> None:
        nodes = [node for template in templates for node in walk(template)]
        leaves = dict.fromkeys(node for node in nodes if not isinstance(node, Operation))
        slot_count = max((leaf.index + 1 for leaf in leaves if isinstance(leaf, Slot)), default=1)
        used = {node.operator for node in nodes if isinstance(node, Operation)}
        self.symbols: list[Leaf | str] = [""]
        self.symbols += [operator for operator in (*OPERATORS, *FUNCTIONS) if operator in used]
        self.symbols += [leaf for leaf in leaves if not isinstance(leaf, Slot)]
        self.first_slot = len(self.symbols)
        self.symbols += map(Slot, range(slot_count))
        self.max_length = max(len(list(walk(template))) for template in templates)
        self.can_ask = any(map(_asks, templates))
        self._ids = {symbol: index for index, symbol in enumerate(self.symbols)}
        self.changes = torch.tensor([_change_in_pending(symbol) for symbol in self.symbols])

    def write(self, template: Node) -> list[int] | None:
        """Spell a template as ids, or return None if the grammar does not allow it."""
        if _asks(template) and not self.can_ask:
            return None
        nodes = walk(template)
        symbols = [node.operator if isinstance(node, Operation) else node for node in nodes]
        if len(symbols) > self.max_length or any(symbol not in self._ids for symbol in symbols):
            return None
        return [self._ids[symbol] for symbol in symbols]

    def read(self, ids: Iterator[int]) -> Node:
        """Build the tree that the next ids spell, and leave the iterator just after it."""
        symbol = self.symbols[next(ids)]
        if isinstance(symbol, str):
            return Operation(symbol, self.read(ids), self.read(ids))
        return symbol

    def missing_slots(self, quantity_counts: Tensor) -> Tensor:
        """Return a mask [problem, symbol] that is true at the slots a problem has no number for."""
        ids = torch.arange(len(self.symbols), device=quantity_counts.device)
        return ids >= self.first_slot + quantity_counts[:, None]

    def allowed(self, pending: Tensor, steps_left: int) -> Tensor:
        """Find the symbols that are of the kind needed next, and leave room to finish.

        Args:
            pending: The equations and the operands that each sequence still needs [..., 2].
            steps_left: How many symbols may still be written, this one included.

        Returns:
            A mask [..., symbol].
        """
        changes = self.changes.to(pending.device)
        equations, operands = pending[..., :1], pending[..., 1:]
        is_structural, is_end = changes[:, 0] != 0, (changes == 0).all(dim=1)  # "=" or ";"; END
        in_expression = (operands > 0) & ~is_structural & ~is_end
        between_equations = (operands == 0) & torch.where(equations > 0, is_structural, is_end)
        # An equation takes at least three symbols, as in "= x #0", and an operand one.
        equations_after, operands_after = _advance(pending[..., None, :], changes).unbind(-1)
        shortest_rest = 3 * equations_after + operands_after
        if self.can_ask:
            is_last_part = (equations == 1) & (operands == 0) & (steps_left < self.max_length)
            in_expression |= is_last_part & ~is_structural & ~is_end
            shortest_rest -= 2 * (equations_after > 0)  # the last part may be a single unknown
        return (in_expression | between_equations) & (shortest_rest < steps_left)


def _asks(template: Node) -> bool:
    return split_asked(template)[1] is not None


def _advance(pending: Tensor, changes: Tensor) -> Tensor:
    """Count the pending equations and operands [..., 2] after symbols with these `changes`.

    An expression that starts where an equation is due is what is asked, and takes its place.
    """
    starts_asked = (pending[..., 1] == 0) & (changes[..., 0] == 0) & (changes[..., 1] != 0)
    return pending + changes + starts_asked[..., None] * pending.new_tensor([-1, 1])


def _change_in_pending(symbol: Leaf | str) -> tuple[int, int]:
    """Return what a symbol adds to the pending equations and operands.

    A leaf fills an operand, and an arithmetic operator fills one but needs two. "=" fills an
    equation and needs two operands, and ";" fills an equation but needs two.
    """
    if not isinstance(symbol, str):
        return 0, -1
    return {"": (0, 0), ";": (1, 0), "=": (-1, 2)}.get(symbol, (0, 1))


def beam_search(
    step: Callable[[Tensor, State, int], tuple[Tensor, State]],
    state: State,
    grammar: PrefixGrammar,
    width: int,
) -> list[list[tuple[Node, float]]]:
    """Search for the most probable well-formed templates of a batch of problems.

    Args:
        step: One step of the decoder. It takes the last symbols [problem, beam], the state
            [problem * beam, ...] and the number of the step, and returns the next symbol's logits
            [problem, beam, symbol] and the next state.
        state: The decoder's first state [problem, ...].
        grammar: The rules for which symbols may come next.
        width: The number of beams for each problem.

    Returns:
        For each problem, up to `width` templates with their probabilities, best first.
    """
    any_tensor = state if isinstance(state, Tensor) else state[0]
    problems, device = len(any_tensor), any_tensor.device
    state = _select_rows(state, torch.arange(problems, device=device).repeat_interleave(width))
    scores = torch.full((problems, width), -torch.inf, device=device)
    scores[:, 0] = 0  # the beams all start alike, so only one of them counts
    written = torch.full((problems, width, 1), END, device=device)
    pending = torch.tensor([1, 0], device=device).expand(problems, width, 2)
    rows, changes = torch.arange(problems, device=device)[:, None], grammar.changes.to(device)
    for position in range(grammar.max_length):
        logits, state = step(written[..., -1], state, position)
        allowed = grammar.allowed(pending, grammar.max_length - position)
        log_probs = logits.float().log_softmax(dim=2)
        log_probs[..., END] = 0  # a complete equation keeps its score
        totals = scores[..., None] + log_probs.masked_fill(~allowed, -torch.inf)
        scores, best = totals.flatten(1).topk(width)
        parents, symbols = best // totals.shape[2], best % totals.shape[2]
        written = torch.cat([written[rows, parents], symbols[..., None]], dim=2)
        pending = _advance(pending[rows, parents], changes[symbols])
        state = _select_rows(state, (rows * width + parents).flatten())
        if not (pending.any(dim=2) & scores.isfinite()).any():
            break
    sequences, probabilities = written[..., 1:].tolist(), scores.cpu().double().exp().tolist()
    beams = map(zip, sequences, probabilities)
    return [[(grammar.read(iter(ids)), prob) for ids, prob in beam if prob > 0] for beam in beams]


def _select_rows(state: Any, rows: Tensor) -> Any:
    """Pick the `rows` of a state, which is a tensor or a named tuple of tensors."""
    return state[rows] if isinstance(state, Tensor) else state._make(part[rows] for part in state)

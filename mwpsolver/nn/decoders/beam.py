"""Batched beam search under a grammar."""

from collections.abc import Callable
from typing import Any, TypeVar

import torch
from torch import Tensor

from mwpsolver.equations.tree import Node
from mwpsolver.nn.decoders.grammar import END, PrefixGrammar

State = TypeVar("State", bound=Tensor | tuple[Tensor, ...])
"""A tensor, or a named tuple of them."""
Step = Callable[[Tensor, State, int], tuple[Tensor, State]]
"""Last symbols [problem, beam], state [problem * beam, ...] and step number, to logits
[problem, beam, symbol] and the next state."""


def beam_search(
    step: Step[State], state: State, grammar: PrefixGrammar, width: int
) -> list[list[tuple[Node, float]]]:
    """Each problem's best equations with their probabilities, from its state [problem, ...]."""
    first = state if isinstance(state, Tensor) else state[0]
    problems, device = len(first), first.device
    state = _at_rows(state, torch.arange(problems, device=device).repeat_interleave(width))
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
        state = _at_rows(state, (rows * width + origins).flatten())
        if not (debts.any(dim=2) & scores.isfinite()).any():
            break
    return [
        [
            (grammar.read(iter(symbols[1:])), chance)
            for symbols, chance in zip(*beam, strict=True)
            if chance
        ]
        for beam in zip(written.tolist(), scores.cpu().double().exp().tolist(), strict=True)
    ]


def _at_rows(state: Any, rows: Tensor) -> Any:
    return state[rows] if isinstance(state, Tensor) else state._make(part[rows] for part in state)

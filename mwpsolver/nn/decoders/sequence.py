"""Writing an equation symbol by symbol, with attention to the states of a text."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.equations.tree import Node
from mwpsolver.nn.attention import LuongAttention
from mwpsolver.nn.decoders.base import Decoder, cross_entropy
from mwpsolver.nn.decoders.beam import beam_search
from mwpsolver.nn.decoders.cells import ConvCell, LstmCell
from mwpsolver.nn.decoders.grammar import END, PrefixGrammar
from mwpsolver.nn.dropout import Dropout
from mwpsolver.nn.encoders.text import TextBatch, at_quantities
from mwpsolver.nn.padding import max_over_tokens
from mwpsolver.nn.scorers.symbols import name_of


class _Memory(NamedTuple):
    states: Tensor
    """[problem, token, size]"""
    mask: Tensor
    """[problem, token]"""
    slots: Tensor
    """[problem, slot, size]: the states of the quantities; zeros without `point_at_numbers`."""
    missing: Tensor
    """[problem, symbol]: the slots that the problem has no number for."""


class SequenceDecoder(Decoder):
    """With `point_at_numbers`, a slot is read and scored through its quantity's state as well."""

    def __init__(
        self,
        grammar: PrefixGrammar,
        cell: LstmCell | ConvCell,
        size: int,
        dropout: float,
        point_at_numbers: bool,
    ) -> None:
        super().__init__()
        self.grammar, self.cell = grammar, cell
        self.symbols = nn.Embedding(len(grammar.symbols), size)
        nn.init.normal_(self.symbols.weight, std=0.2)
        self.bridge = nn.Linear(size, size)
        self.attention = LuongAttention(size)
        self.pointer = nn.Linear(size, size) if point_at_numbers else None
        self.dropout = Dropout(dropout)
        self.output = nn.Linear(size, len(grammar.symbols))

    def named_rows(self) -> dict[str, list[str]]:
        names = list(map(name_of, self.grammar.symbols))
        return dict.fromkeys(("symbols.weight", "output.weight", "output.bias"), names)

    def target(self, template: Node) -> list[int] | None:
        return self.grammar.write(template)

    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        return cross_entropy(self(states, text, targets), targets)

    def forward(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """[problem, token, size] and targets [problem, step] -> logits [problem, step, symbol]"""
        memory, state = self._read(states, text)
        previous = nn.functional.pad(targets[:, :-1], (1, 0), value=END).clamp(min=END)
        return self._decode(previous[:, None], state, memory, 0)[0]

    @torch.no_grad()
    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        memory, start = self._read(states, text)

        def step(last: Tensor, state: Tensor, position: int) -> tuple[Tensor, Tensor]:
            return self._decode(last[..., None], state, memory, position)

        return beam_search(step, start, self.grammar, width)

    def _read(self, states: Tensor, text: TextBatch) -> tuple[_Memory, Tensor]:
        """The memory to attend to, and the cell's first state."""
        first, count = self.grammar.first_slot, len(self.grammar.symbols)
        quantities = at_quantities(states, text)[:, : count - first]
        slots = self.pointer(self.dropout(quantities)) if self.pointer else quantities[:, :1] * 0
        missing = torch.arange(count, device=states.device) >= first + text.quantity_counts[:, None]
        summary = self.bridge(self.dropout(max_over_tokens(states, text.mask))).tanh()
        return _Memory(states, text.mask, slots, missing), self.cell.start(summary)

    def _decode(
        self, previous: Tensor, state: Tensor, memory: _Memory, first_step: int
    ) -> tuple[Tensor, Tensor]:
        """Symbols [problem, beam, step] -> logits [problem, beam * step, symbol], next state"""
        first, slots = self.grammar.first_slot, memory.slots.shape[1]
        slot_symbols = torch.arange(first, first + slots, device=state.device)
        chosen = (previous.flatten(1)[..., None] == slot_symbols).to(memory.slots.dtype)
        inputs = self.symbols(previous) + (chosen @ memory.slots).unflatten(1, previous.shape[1:])
        outputs, state = self.cell(inputs.flatten(0, 1), state, first_step)
        queries = outputs.reshape(len(previous), -1, outputs.shape[2])
        attended = self.dropout(self.attention(queries, memory.states, memory.mask))
        padding = first, len(self.grammar.symbols) - first - slots
        pointed = nn.functional.pad(attended @ memory.slots.mT, padding) / attended.shape[2] ** 0.25
        logits = (self.output(attended) + pointed).float()
        return logits.masked_fill(memory.missing[:, None], -torch.inf), state

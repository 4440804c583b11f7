"""The decoder that writes an equation symbol by symbol, and its LSTM and convolutional cells.

A cell carries the decoder from one symbol to the next. It reads any number of steps from a state,
so one method serves both teacher forcing and beam search.

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.equations.tree import Node
from mwpsolver.nn.decoders.base import Decoder, cross_entropy
from mwpsolver.nn.decoders.grammar import END, PrefixGrammar, beam_search
from mwpsolver.nn.layers import Dropout, GatedConvolution, LuongAttention, Positions
from mwpsolver.nn.padding import max_over_tokens
from mwpsolver.nn.scorers.equation_encoders import name_of
from mwpsolver.nn.text_input import TextBatch, at_quantities

_FEW_ROWS = 32


class LstmCell(nn.Module):
    """A cell that is one LSTM layer, with inputs and outputs of length `size`."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(size, size, batch_first=True)

    def start(self, summary: Tensor) -> Tensor:
        """Make the first state [row, hidden/cell, size] from the text's summary [row, size]."""
        return torch.stack([summary, torch.zeros_like(summary)], dim=1)

    def forward(self, inputs: Tensor, state: Tensor, first_step: int) -> tuple[Tensor, Tensor]:
        """Read some steps, and return their outputs [row, step, size] and the state after them.

        Args:
            inputs: A vector for each step [row, step, size].
            state: What `start` or the last call returned.
            first_step: How many steps came before these. An LSTM has no use for it.
        """
        if inputs.shape[1] == 1 and len(inputs) <= _FEW_ROWS:
            # The fused kernel repacks its weights in each call, which costs more than such a step.
            hidden, cell = torch.lstm_cell(inputs[:, 0], state.unbind(1), *self.lstm.parameters())
            return hidden[:, None], torch.stack([hidden, cell], dim=1)
        outputs, last = self.lstm(inputs, state.transpose(0, 1).contiguous().chunk(2))
        return outputs, torch.cat(last).transpose(0, 1)


class ConvCell(nn.Module):
    """A cell of causal gated convolutions (Gehring et al. 2017).

    Its state [row, 1 + layers * (width - 1), size] is the text's summary, followed by the last
    `width - 1` inputs of each layer.

    Args:
        size: The length of an input and of an output vector.
        layers: The number of convolutions.
        width: How many steps a filter sees, the present one included.
        dropout: The dropout probability before each convolution.
    """

    def __init__(self, size: int, layers: int, width: int, dropout: float) -> None:
        super().__init__()
        self.positions = Positions(size)
        self.layers = nn.ModuleList(GatedConvolution(size, width, dropout) for _ in range(layers))
        self.past_steps = width - 1

    def start(self, summary: Tensor) -> Tensor:
        """Make the first state from the text's summary [row, size], with zeros for the past."""
        return nn.functional.pad(summary[:, None], (0, 0, 0, len(self.layers) * self.past_steps))

    def forward(self, inputs: Tensor, state: Tensor, first_step: int) -> tuple[Tensor, Tensor]:
        """Read some steps, and return their outputs [row, step, size] and the state after them.

        Args:
            inputs: A vector for each step [row, step, size].
            state: What `start` or the last call returned.
            first_step: How many steps came before these, for the position embeddings.
        """
        summary, *pasts = state.split([1] + [self.past_steps] * len(self.layers), dim=1)
        outputs, next_state = self.positions.add_to(inputs, first_step) + summary, [summary]
        for layer, past in zip(self.layers, pasts, strict=True):
            padded = torch.cat([past, outputs], dim=1)
            next_state.append(padded[:, outputs.shape[1] :])
            outputs = layer(padded, outputs)
        return outputs, torch.cat(next_state, dim=1)


class _Memory(NamedTuple):
    """What every step reads of the text."""

    states: Tensor
    """The encoder's output [problem, token, size]."""
    mask: Tensor
    """False at padding [problem, token]."""
    slots: Tensor
    """The quantities' projected states [problem, slot, size]; zeros without `point_at_numbers`."""
    missing: Tensor
    """True at the slots that the problem has no number for [problem, symbol]."""


class SequenceDecoder(Decoder):
    """A decoder that writes a template in prefix notation, with attention to the text.

    At each step the cell reads the last symbol, its output attends to the text (Luong et al. 2015),
    and a linear layer scores the next symbol.

    Args:
        grammar: The symbols, and the rules that keep the search to well-formed templates.
        cell: The network that reads the symbols written so far.
        size: The length of the encoder's states, and of the decoder's own.
        dropout: The dropout probability of the text's summary, the quantities and the outputs.
        point_at_numbers: Whether a slot is also read and scored through the state of its quantity,
            as in a pointer network.
    """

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
        """Name the weights' rows by their symbols, so that `init_from` can copy matching rows."""
        names = list(map(name_of, self.grammar.symbols))
        return dict.fromkeys(("symbols.weight", "output.weight", "output.bias"), names)

    def target(self, template: Node) -> list[int] | None:
        """Spell a template as symbol ids in prefix order, or return None if the grammar cannot."""
        return self.grammar.write(template)

    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """Compute the mean cross-entropy of the gold symbols, with teacher forcing."""
        return cross_entropy(self(states, text, targets), targets)

    def forward(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """Compute logits [problem, step, symbol] by teacher forcing, from `loss`'s arguments."""
        memory, state = self._read_text(states, text)
        previous = nn.functional.pad(targets[:, :-1], (1, 0), value=END).clamp(min=END)
        return self._decode(previous[:, None], state, memory, first_step=0)[0]

    @torch.no_grad()
    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        """Beam-search up to `width` templates per problem, with their probabilities, best first."""
        memory, start = self._read_text(states, text)

        def step(last: Tensor, state: Tensor, position: int) -> tuple[Tensor, Tensor]:
            return self._decode(last[..., None], state, memory, position)

        return beam_search(step, start, self.grammar, width)

    def _read_text(self, states: Tensor, text: TextBatch) -> tuple[_Memory, Tensor]:
        """Prepare the memory to attend to, and the cell's first state."""
        slot_count = len(self.grammar.symbols) - self.grammar.first_slot
        quantities = at_quantities(states, text)[:, :slot_count]
        slots = self.pointer(self.dropout(quantities)) if self.pointer else quantities[:, :1] * 0
        missing = self.grammar.missing_slots(text.quantity_counts)
        summary = self.bridge(self.dropout(max_over_tokens(states, text.mask))).tanh()
        return _Memory(states, text.mask, slots, missing), self.cell.start(summary)

    def _decode(
        self, previous: Tensor, state: Tensor, memory: _Memory, first_step: int
    ) -> tuple[Tensor, Tensor]:
        """Read the previous symbols [problem, beam, step], and score the symbol after each.

        Returns:
            The logits [problem, beam * step, symbol], and the cell's next state.
        """
        first_slot, slot_count = self.grammar.first_slot, memory.slots.shape[1]
        slot_ids = torch.arange(first_slot, first_slot + slot_count, device=state.device)
        # A slot's input is its embedding plus its quantity's state, picked by a one-hot vector.
        one_hot = (previous.flatten(1)[..., None] == slot_ids).to(memory.slots.dtype)
        inputs = self.symbols(previous) + (one_hot @ memory.slots).unflatten(1, previous.shape[1:])
        outputs, state = self.cell(inputs.flatten(0, 1), state, first_step)
        queries = outputs.reshape(len(previous), -1, outputs.shape[2])
        attended = self.dropout(self.attention(queries, memory.states, memory.mask))
        # The pointer scores only the slots, and adds zero to the logits of the other symbols.
        padding = first_slot, len(self.grammar.symbols) - first_slot - slot_count
        pointed = nn.functional.pad(attended @ memory.slots.mT, padding) / attended.shape[2] ** 0.25
        logits = (self.output(attended) + pointed).float()
        return logits.masked_fill(memory.missing[:, None], -torch.inf), state

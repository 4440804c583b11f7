"""Generators that write a template symbol by symbol (Robaidek et al., section 3.3)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.equations.templates import TemplateTable
from mwpsolver.equations.tree import Node
from mwpsolver.errors import ConfigError
from mwpsolver.models.learner import Optimization
from mwpsolver.models.solver import Guess
from mwpsolver.models.template_model import TemplateBatch, TemplateModel, cross_entropy
from mwpsolver.nn.attention import LuongAttention
from mwpsolver.nn.beam import END, PrefixGrammar, beam_search
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.seq2seq import ConvDecoder, ConvEncoder, LstmDecoder
from mwpsolver.nn.text import BiLstm, Dropout, TextBatch, at_quantities


class _Memory(NamedTuple):
    states: Tensor
    """[problem, token, size]"""
    mask: Tensor
    """[problem, token]"""
    slots: Tensor
    """[problem, slot, size]: the states of the quantities; zeros without `point_at_numbers`."""
    missing: Tensor
    """[problem, symbol]: the slots that the problem has no number for."""


class Generator(TemplateModel):
    """With `point_at_numbers`, a slot is read and scored through its quantity's state as well."""

    encoder: nn.Module
    decoder: LstmDecoder | ConvDecoder

    def __init__(
        self,
        embeddings: Embeddings,
        templates: TemplateTable,
        optimization: Optimization,
        size: int,
        dropout: float,
        beam: int,
        point_at_numbers: bool,
    ) -> None:
        super().__init__(embeddings, templates, optimization, dropout)
        if beam < 1 or size % 2:
            raise ConfigError("model.beam must be at least 1, and model.size even")
        self.beam = beam
        self.grammar = PrefixGrammar(templates.templates)
        self.symbols = nn.Embedding(len(self.grammar.symbols), size)
        nn.init.normal_(self.symbols.weight, std=0.2)
        self.bridge = nn.Linear(size, size)
        self.attention = LuongAttention(size)
        self.pointer = nn.Linear(size, size) if point_at_numbers else None
        self.dropout = Dropout(dropout)
        self.output = nn.Linear(size, len(self.grammar.symbols))

    def target(self, template: Node) -> list[int] | None:
        return self.grammar.write(template)

    def _read(self, text: TextBatch) -> tuple[_Memory, Tensor]:
        """The memory to attend to, and the decoder's first state."""
        states = self.encoder(self.input(text), text)
        summary = states.masked_fill(~text.mask[..., None], -torch.inf).max(dim=1).values
        first, count = self.grammar.first_slot, len(self.grammar.symbols)
        quantities = at_quantities(states, text)[:, : count - first]
        slots = self.pointer(self.dropout(quantities)) if self.pointer else quantities[:, :1] * 0
        missing = torch.arange(count, device=self.device) >= first + text.quantity_counts[:, None]
        start = self.decoder.start(self.bridge(self.dropout(summary)).tanh())
        return _Memory(states, text.mask, slots, missing), start

    def _decode(
        self, previous: Tensor, state: Tensor, memory: _Memory, first_step: int
    ) -> tuple[Tensor, Tensor]:
        """Symbols [problem, beam, step] -> logits [problem, beam * step, symbol], next state"""
        first, slots = self.grammar.first_slot, memory.slots.shape[1]
        slot_symbols = torch.arange(first, first + slots, device=self.device)
        chosen = (previous.flatten(1)[..., None] == slot_symbols).to(memory.slots.dtype)
        inputs = self.symbols(previous) + (chosen @ memory.slots).unflatten(1, previous.shape[1:])
        outputs, state = self.decoder(inputs.flatten(0, 1), state, first_step)
        queries = outputs.reshape(len(previous), -1, outputs.shape[2])
        attended = self.dropout(self.attention(queries, memory.states, memory.mask))
        padding = first, len(self.grammar.symbols) - first - slots
        pointed = nn.functional.pad(attended @ memory.slots.mT, padding) / attended.shape[2] ** 0.25
        logits = (self.output(attended) + pointed).float()
        return logits.masked_fill(memory.missing[:, None], -torch.inf), state

    def loss(self, batch: TemplateBatch) -> Tensor:
        memory, state = self._read(batch.text)
        previous = nn.functional.pad(batch.targets[:, :-1], (1, 0), value=END).clamp(min=END)
        return cross_entropy(self._decode(previous[:, None], state, memory, 0)[0], batch.targets)

    def rank(self, batch: TemplateBatch) -> list[list[Guess]]:
        memory, start = self._read(batch.text)

        def step(last: Tensor, state: Tensor, position: int) -> tuple[Tensor, Tensor]:
            return self._decode(last[..., None], state, memory, position)

        beams = beam_search(step, start, self.grammar, self.beam)
        return [[Guess(template, chance) for template, chance in beam] for beam in beams]


class LstmSeq2Seq(Generator):
    def __init__(
        self,
        embeddings: Embeddings,
        templates: TemplateTable,
        optimization: Optimization,
        size: int,
        dropout: float,
        beam: int,
        point_at_numbers: bool,
    ) -> None:
        super().__init__(embeddings, templates, optimization, size, dropout, beam, point_at_numbers)
        self.encoder = BiLstm(self.input.size, size)
        self.decoder = LstmDecoder(size)


class CnnSeq2Seq(Generator):
    def __init__(
        self,
        embeddings: Embeddings,
        templates: TemplateTable,
        optimization: Optimization,
        size: int,
        dropout: float,
        beam: int,
        point_at_numbers: bool,
        layers: int,
        width: int,
        layer_dropout: float,
    ) -> None:
        super().__init__(embeddings, templates, optimization, size, dropout, beam, point_at_numbers)
        self.encoder = ConvEncoder(self.input.size, size, layers, width, layer_dropout)
        self.decoder = ConvDecoder(size, layers, width, layer_dropout)

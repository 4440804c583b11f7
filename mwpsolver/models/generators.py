"""Generators that write a template symbol by symbol (Robaidek et al., section 3.3)."""

from torch import Tensor, nn

from mwpsolver.equations.templates import TemplateTable
from mwpsolver.equations.tree import Node
from mwpsolver.errors import ConfigError
from mwpsolver.models.learner import Optimization
from mwpsolver.models.solver import Guess
from mwpsolver.models.template_model import TemplateBatch, TemplateModel, cross_entropy
from mwpsolver.nn.beam import PrefixGrammar
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.seq2seq import ConvDecoder, ConvEncoder, LstmDecoder
from mwpsolver.nn.text import BiLstm
from mwpsolver.nn.writer import Writer


class Generator(TemplateModel):
    encoder: nn.Module
    writer: Writer

    def __init__(
        self,
        embeddings: Embeddings,
        templates: TemplateTable,
        optimization: Optimization,
        size: int,
        dropout: float,
        beam: int,
    ) -> None:
        super().__init__(embeddings, templates, optimization, dropout)
        if beam < 1 or size % 2:
            raise ConfigError("model.beam must be at least 1, and model.size even")
        self.beam = beam
        self.grammar = PrefixGrammar(templates.templates)

    def target(self, template: Node) -> list[int] | None:
        return self.grammar.write(template)

    def loss(self, batch: TemplateBatch) -> Tensor:
        states = self.encoder(self.input(batch.text), batch.text)
        return cross_entropy(self.writer(states, batch.text, batch.targets), batch.targets)

    def rank(self, batch: TemplateBatch) -> list[list[Guess]]:
        states = self.encoder(self.input(batch.text), batch.text)
        beams = self.writer.beams(states, batch.text, self.beam)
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
        super().__init__(embeddings, templates, optimization, size, dropout, beam)
        self.encoder = BiLstm(self.input.size, size)
        self.writer = Writer(self.grammar, LstmDecoder(size), size, dropout, point_at_numbers)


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
        super().__init__(embeddings, templates, optimization, size, dropout, beam)
        self.encoder = ConvEncoder(self.input.size, size, layers, width, layer_dropout)
        decoder = ConvDecoder(size, layers, width, layer_dropout)
        self.writer = Writer(self.grammar, decoder, size, dropout, point_at_numbers)

"""Generators, which write a template: those of Robaidek et al. (section 3.3), and later ones."""

from typing import ClassVar

from torch import Tensor

from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.template_model import TemplateBatch, TemplateModel
from mwpsolver.nn.decoders.base import Decoder
from mwpsolver.nn.decoders.cells import ConvCell, LstmCell
from mwpsolver.nn.decoders.grammar import PrefixGrammar
from mwpsolver.nn.decoders.kinds import DECODERS
from mwpsolver.nn.decoders.sequence import SequenceDecoder
from mwpsolver.nn.encoders.convolution import ConvEncoder
from mwpsolver.nn.encoders.lstm import LstmEncoder
from mwpsolver.nn.encoders.text import TextInput
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import Spec


class Generator(TemplateModel):
    """Any encoder under any decoder."""

    decoder: Decoder

    def __init__(self, optimization: Spec, size: int, beam: int) -> None:
        super().__init__(optimization)
        if beam < 1 or size % 2:
            raise ConfigError("model.beam must be at least 1, and model.size even")

    def target(self, template: Node) -> list[int] | None:
        return self.decoder.target(template)

    def loss(self, batch: TemplateBatch) -> Tensor:
        return self.decoder.loss(self.encoder(batch.text), batch.text, batch.targets)

    def rank(self, batch: TemplateBatch) -> list[list[Guess]]:
        beams = self.decoder.beams(self.encoder(batch.text), batch.text, self.hparams.beam)
        return [[Guess(template, chance) for template, chance in beam] for beam in beams]

    def _sequence_decoder(self, cell: LstmCell | ConvCell) -> SequenceDecoder:
        grammar, hparams = PrefixGrammar(self.templates.templates), self.hparams
        return SequenceDecoder(
            grammar, cell, hparams.size, hparams.dropout, hparams.point_at_numbers
        )


class LstmSeq2Seq(Generator):
    def __init__(
        self,
        embeddings: Spec,
        canonical: bool,
        optimization: Spec,
        size: int,
        dropout: float,
        beam: int,
        point_at_numbers: bool,
    ) -> None:
        super().__init__(optimization, size, beam)

    def build_layers(self, input: TextInput) -> None:
        self.encoder = LstmEncoder(input, self.hparams.size)
        self.decoder = self._sequence_decoder(LstmCell(self.hparams.size))


class CnnSeq2Seq(Generator):
    def __init__(
        self,
        embeddings: Spec,
        canonical: bool,
        optimization: Spec,
        size: int,
        dropout: float,
        beam: int,
        point_at_numbers: bool,
        layers: int,
        width: int,
        layer_dropout: float,
    ) -> None:
        super().__init__(optimization, size, beam)

    def build_layers(self, input: TextInput) -> None:
        hparams = self.hparams
        shape = hparams.size, hparams.layers, hparams.width, hparams.layer_dropout
        self.encoder = ConvEncoder(input, *shape)
        self.decoder = self._sequence_decoder(ConvCell(*shape))


class _BiLstmGenerator(Generator):
    decoder_kind: ClassVar[str]

    def __init__(
        self,
        embeddings: Spec,
        canonical: bool,
        optimization: Spec,
        size: int,
        layers: int,
        dropout: float,
        beam: int,
    ) -> None:
        super().__init__(optimization, size, beam)

    def build_layers(self, input: TextInput) -> None:
        size, dropout = self.hparams.size, self.hparams.dropout
        self.encoder = LstmEncoder(input, size, self.hparams.layers, dropout, forget_bias=1.0)
        self.decoder = DECODERS[self.decoder_kind](self.templates.templates, size, dropout)


class Gts(_BiLstmGenerator):
    """Xie and Sun (2019)."""

    decoder_kind = "gts"


class Deductive(_BiLstmGenerator):
    """Jie et al. (2022)."""

    decoder_kind = "deductive"

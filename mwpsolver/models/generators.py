"""Generators, which write a template: those of Robaidek et al. (section 3.3), and later ones.

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.
"""

from collections.abc import Sequence
from typing import Any, ClassVar

from torch import Tensor

from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.optimization import checked_finite
from mwpsolver.models.template_model import TemplateBatch, TemplateModel
from mwpsolver.nn.decoders.base import Decoder
from mwpsolver.nn.decoders.grammar import PrefixGrammar
from mwpsolver.nn.decoders.kinds import DECODERS
from mwpsolver.nn.decoders.sequence import ConvCell, LstmCell, SequenceDecoder
from mwpsolver.nn.encoders import ConvEncoder, Encoder, LstmEncoder
from mwpsolver.nn.text_input import TextBatch, TextInput
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.ranges import PositiveCount, Share, Size
from mwpsolver.support.registry import Spec


class Generator(TemplateModel):
    """Writes a template with a decoder that attends to the encoder's states.

    Override `build_encoder` or `build_decoder` to replace that part, or `build_layers` for both.

    Args:
        optimization: The settings of `Optimization`.
        size: The width of the encoder's states, both directions together.
        beam: The width of the beam search.
        embeddings: The settings of the word embeddings.
        canonical: Whether templates with the same meaning are one class.
        dropout: The rate for the word vectors and in the decoder.
    """

    decoder: Decoder
    decoder_kind: ClassVar[str] = "sequence"
    """The `kind` that `build_decoder` is asked for."""

    # Lightning stores these in `hparams`. A subclass's arguments of the same names take precedence.
    def __init__(
        self,
        optimization: Spec,
        size: Size,
        beam: PositiveCount,
        embeddings: Spec | None = None,
        canonical: bool = True,
        dropout: Share = 0.3,
    ) -> None:
        super().__init__(optimization)
        if size % 2:
            raise ConfigError(f"model.size must be even, not {size}")

    def build_layers(self, input: TextInput) -> None:
        """Create the encoder, and a decoder of the kind `decoder_kind`."""
        self.encoder = self.build_encoder(input)
        templates = self.templates.templates
        self.decoder = self.build_decoder(self.decoder_kind, templates, self.encoder.size)

    def build_decoder(self, kind: str, templates: Sequence[Node], size: int) -> Decoder:
        """Create a decoder.

        Args:
            kind: `sequence`, `gts` or `deductive`.
            templates: The training templates, whose symbols it must be able to write.
            size: The width of the encoder's states.
        """
        return DECODERS[kind](templates, size, self.hparams.dropout)

    def target(self, template: Node) -> list[int] | None:
        """Spell a template as the decoder's outputs, or return None if it cannot write it."""
        return self.decoder.target(template)

    def loss(self, batch: TemplateBatch) -> Tensor:
        """Encode the texts, and compute the decoder's loss on the gold templates."""
        return self.decoder.loss(self.encoder(batch.text), batch.text, batch.targets)

    def rank(self, batch: TemplateBatch) -> list[list[Guess]]:
        """Return up to `beam` templates for each problem, from the decoder's beam search."""
        return decode(self.decoder, self.encoder(batch.text), batch.text, self.hparams.beam)


def decoder_name(kind: str) -> str:
    """Return the attribute name that `ProposeRank` gives its decoder of this `kind`.

    The names of that decoder's weights in a checkpoint start with it.
    """
    return "decoder" if kind == "sequence" else kind


def decode(decoder: Decoder, states: Tensor, text: TextBatch, width: int) -> list[list[Guess]]:
    """Run a beam search, and return each problem's guesses, best first.

    Args:
        decoder: The decoder whose `beams` does the search.
        states: [problem, token, size], from the encoder. NaN or infinity raises `RunError`.
        text: The batch that was encoded.
        width: The most guesses for a problem.
    """
    beams = decoder.beams(checked_finite(states), text, width)
    return [[Guess(template, score) for template, score in beam] for beam in beams]


class LstmSeq2Seq(Generator):
    """A BiLSTM encoder under an LSTM decoder with attention (Robaidek et al., section 3.3).

    It takes the arguments of `Generator`, and one more.

    Args:
        point_at_numbers: Whether the decoder also reads and scores a slot through the state of
            its number.
    """

    def __init__(self, point_at_numbers: bool, **settings: Any) -> None:
        super().__init__(**settings)

    def build_decoder(self, kind: str, templates: Sequence[Node], size: int) -> Decoder:
        """Create an LSTM decoder that writes prefix notation. `kind` is ignored."""
        grammar, cell, hparams = PrefixGrammar(templates), LstmCell(size), self.hparams
        return SequenceDecoder(grammar, cell, size, hparams.dropout, hparams.point_at_numbers)


class CnnSeq2Seq(Generator):
    """An encoder and a decoder of gated convolutions (Robaidek et al., section 3.3).

    It takes the arguments of `LstmSeq2Seq`, and these.

    Args:
        layers: The number of convolutions in the encoder, and in the decoder.
        width: How many neighbouring tokens a convolution sees.
        layer_dropout: The dropout rate in each convolution.
    """

    def __init__(
        self,
        point_at_numbers: bool,
        layers: PositiveCount,
        width: PositiveCount,
        layer_dropout: Share,
        **settings: Any,
    ) -> None:
        super().__init__(**settings)

    def build_encoder(self, input: TextInput) -> Encoder:
        """Create an encoder of `layers` gated convolutions."""
        size, layers, width = self.hparams.size, self.hparams.layers, self.hparams.width
        return ConvEncoder(input, size, layers, width, self.hparams.layer_dropout)

    def build_decoder(self, kind: str, templates: Sequence[Node], size: int) -> Decoder:
        """Create a convolutional decoder that writes prefix notation. `kind` is ignored."""
        grammar, hparams = PrefixGrammar(templates), self.hparams
        cell = ConvCell(size, hparams.layers, hparams.width, hparams.layer_dropout)
        return SequenceDecoder(grammar, cell, size, hparams.dropout, hparams.point_at_numbers)


class _BiLstmGenerator(Generator):
    """A generator whose encoder has `layers` residual BiLSTM layers."""

    def __init__(self, layers: PositiveCount, **settings: Any) -> None:
        super().__init__(**settings)

    def build_encoder(self, input: TextInput) -> Encoder:
        """Create a BiLSTM encoder with `layers` layers."""
        hparams = self.hparams
        return LstmEncoder(input, hparams.size, hparams.layers, hparams.dropout, forget_bias=1.0)


class Gts(_BiLstmGenerator):
    """The goal-driven solver of Xie and Sun (2019), which writes a tree from its root down.

    It takes the arguments of `Generator`, and `layers`, the depth of its BiLSTM encoder.
    """

    decoder_kind = "gts"


class Deductive(_BiLstmGenerator):
    """The deductive reasoner of Jie et al. (2022), which joins two quantities in each step.

    It takes the arguments of `Generator`, and `layers`, the depth of its BiLSTM encoder.
    """

    decoder_kind = "deductive"

"""Classifiers, which choose one of the training templates (Robaidek et al., section 3.2).

A template is an equation with slots in place of the text's numbers, such as `x=#0-#1`.
"""

from typing import Any

import torch
from torch import Tensor, nn

from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.optimization import checked_finite
from mwpsolver.models.template_model import TemplateBatch, TemplateModel
from mwpsolver.nn.decoders.base import cross_entropy
from mwpsolver.nn.layers import Dropout, StructuredSelfAttention
from mwpsolver.nn.padding import NEVER, max_over_tokens
from mwpsolver.nn.text_input import TextBatch, TextInput
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.ranges import NonNegative, PositiveCount, Share, Size
from mwpsolver.support.registry import Spec

_GUESSES = 10
"""How many templates a classifier offers for a problem."""


class Classifier(TemplateModel):
    """Predicts a template as `softmax(W pool(encoder(text)) + b)`.

    Override `pool` or `build_encoder` to replace that part.

    Args:
        optimization: The settings of `Optimization`.
        embeddings: The settings of the word embeddings.
        canonical: Whether templates with the same meaning are one class.
        size: The width of the encoder's states, both directions together.
        dropout: The rate for the word vectors and the pooled vector.
    """

    # Lightning stores these in `hparams`. A subclass's arguments of the same names take precedence.
    def __init__(
        self,
        optimization: Spec | None = None,
        embeddings: Spec | None = None,
        canonical: bool = True,
        size: Size = 256,
        dropout: Share = 0.3,
    ) -> None:
        super().__init__(optimization)

    def build_layers(self, input: TextInput) -> None:
        """Create the encoder, and an output layer with a row for each training template."""
        self.encoder = self.build_encoder(input)
        self.dropout = Dropout(self.hparams.dropout)
        self.output = nn.Linear(self.encoder.size, len(self.templates))
        numbers_needed = torch.tensor(self.templates.numbers_needed)
        self.register_buffer("numbers_needed", numbers_needed, persistent=False)

    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor | float]:
        """Reduce each text's states to one vector, by default their maximum.

        Args:
            states: [problem, token, size], from the encoder.
            text: The batch. Its `mask` [problem, token] is false at padding.

        Returns:
            The vectors [problem, size], and a penalty to add to the loss, which may be 0.
        """
        return max_over_tokens(states, text.mask), 0.0

    def named_rows(self) -> dict[str, list[str]]:
        """Name the output layer's rows, so that `start_from` can copy them by template."""
        names = list(map(to_text, self.templates.templates))
        return {"output.weight": names, "output.bias": names}

    def target(self, template: Node) -> list[int] | None:
        """Return the template's class index as a list of one, or None if it has no class."""
        index = self.templates.index(template)
        return None if index is None else [index]

    def forward(self, text: TextBatch) -> tuple[Tensor, Tensor | float]:
        """Compute the logits [problem, template] of a batch of texts, and the penalty of `pool`.

        A template that needs more numbers than the text has is ruled out.
        """
        pooled, penalty = self.pool(self.encoder(text), text)
        unfillable = self.get_buffer("numbers_needed") > text.quantity_counts[:, None]
        return self.output(self.dropout(pooled)).float().masked_fill(unfillable, NEVER), penalty

    def loss(self, batch: TemplateBatch) -> Tensor:
        """Compute the cross-entropy of the gold templates, plus the penalty of `pool`."""
        logits, penalty = self(batch.text)
        return cross_entropy(logits, batch.targets) + penalty

    def rank(self, batch: TemplateBatch) -> list[list[Guess]]:
        """Return each problem's most probable templates, at most ten, with their probabilities."""
        logits, _ = self(batch.text)
        best = checked_finite(logits).softmax(dim=1).topk(min(_GUESSES, len(self.templates)))
        return [
            [Guess(self.templates[at], score) for at, score in zip(indices, scores, strict=True)]
            for indices, scores in zip(best.indices.tolist(), best.values.tolist(), strict=True)
        ]


class BiLstmClassifier(Classifier):
    """The BiLSTM classifier of Robaidek et al.

    It takes the arguments of `Classifier`, and one more.

    Args:
        pooling: `max` over the tokens or, as in the paper, each direction's `last` state.
    """

    def __init__(self, pooling: str, **settings: Any) -> None:
        super().__init__(**settings)
        if pooling not in ("max", "last"):
            raise ConfigError(f"model.pooling must be max or last, not {pooling!r}")

    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor | float]:
        """Take the states' maximum or each direction's last state, by `pooling`, at no penalty."""
        if self.hparams.pooling == "max":
            return super().pool(states, text)
        forwards, backwards = states.chunk(2, dim=2)
        last = forwards[torch.arange(len(states), device=states.device), text.mask.sum(dim=1) - 1]
        return torch.cat([last, backwards[:, 0]], dim=1), 0.0


class AttentionClassifier(Classifier):
    """A classifier that pools by structured self-attention (Lin et al. 2017).

    With the states `H`, the attention is `A = softmax(W₂ tanh(W₁ Hᵀ))`, and a linear layer merges
    the rows of `A H`. It takes the arguments of `Classifier`, and these.

    Args:
        hops: The number of rows of `A`, each a weighted sum of the states.
        attention_size: The number of rows of `W₁`.
        penalty: The weight of `‖AAᵀ - I‖²` in the loss, which keeps the hops from attending alike.
    """

    def __init__(
        self,
        hops: PositiveCount,
        attention_size: PositiveCount,
        penalty: NonNegative,
        **settings: Any,
    ) -> None:
        super().__init__(**settings)

    def build_layers(self, input: TextInput) -> None:
        """Create the layers of `Classifier`, the attention, and the layer that merges its hops."""
        super().build_layers(input)
        size, hops = self.encoder.size, self.hparams.hops
        self.attention = StructuredSelfAttention(size, self.hparams.attention_size, hops)
        self.merge = nn.Sequential(
            Dropout(self.hparams.dropout), nn.Linear(hops * size, size), nn.LayerNorm(size)
        )

    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor]:
        """Merge the attention's hops into one vector, and return the weighted penalty with it."""
        hops, redundancy = self.attention(states, text.mask)
        return self.merge(hops.flatten(1)), self.hparams.penalty * redundancy

"""Classifiers over the templates of the training part (Robaidek et al., section 3.2)."""

from abc import abstractmethod

import torch
from torch import Tensor, nn

from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.template_model import TemplateBatch, TemplateModel
from mwpsolver.nn.attention import StructuredSelfAttention
from mwpsolver.nn.decoders.base import cross_entropy
from mwpsolver.nn.dropout import Dropout
from mwpsolver.nn.encoders.lstm import LstmEncoder
from mwpsolver.nn.encoders.text import TextBatch, TextInput
from mwpsolver.nn.padding import NEVER, max_over_tokens
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import Spec

_GUESSES = 10


class Classifier(TemplateModel):
    def build_layers(self, input: TextInput) -> None:
        self.encoder = LstmEncoder(input, self.hparams.size)
        self.dropout = Dropout(self.hparams.dropout)
        self.output = nn.Linear(self.encoder.size, len(self.templates))
        self.register_buffer("numbers_needed", torch.tensor(self.templates.numbers_needed), False)

    @abstractmethod
    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor | float]:
        """[problem, token, size] -> [problem, size], and a penalty to add to the loss."""

    def named_rows(self) -> dict[str, list[str]]:
        names = list(map(to_text, self.templates.templates))
        return {"output.weight": names, "output.bias": names}

    def target(self, template: Node) -> list[int] | None:
        index = self.templates.index(template)
        return None if index is None else [index]

    def forward(self, text: TextBatch) -> tuple[Tensor, Tensor | float]:
        """-> logits [problem, template], ruling out those that need more numbers than there are"""
        pooled, penalty = self.pool(self.encoder(text), text)
        unfillable = self.get_buffer("numbers_needed") > text.quantity_counts[:, None]
        return self.output(self.dropout(pooled)).float().masked_fill(unfillable, NEVER), penalty

    def loss(self, batch: TemplateBatch) -> Tensor:
        logits, penalty = self(batch.text)
        return cross_entropy(logits, batch.targets) + penalty

    def rank(self, batch: TemplateBatch) -> list[list[Guess]]:
        best = self(batch.text)[0].softmax(dim=1).topk(min(_GUESSES, len(self.templates)))
        return [
            [Guess(self.templates[index], chance) for chance, index in zip(*row, strict=True)]
            for row in zip(best.values.tolist(), best.indices.tolist(), strict=True)
        ]


class BiLstmClassifier(Classifier):
    """Pools by `max` over the tokens or, as in the paper, takes each direction's `last` state."""

    def __init__(
        self,
        embeddings: Spec,
        canonical: bool,
        optimization: Spec,
        size: int,
        dropout: float,
        pooling: str,
    ) -> None:
        super().__init__(optimization)
        if pooling not in ("max", "last"):
            raise ConfigError(f"model.pooling must be max or last, not {pooling!r}")

    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, float]:
        if self.hparams.pooling == "max":
            return max_over_tokens(states, text.mask), 0.0
        forwards, backwards = states.chunk(2, dim=2)
        last = forwards[torch.arange(len(states)), text.mask.sum(dim=1) - 1]
        return torch.cat([last, backwards[:, 0]], dim=1), 0.0


class AttentionClassifier(Classifier):
    """Pools by structured self-attention; `penalty` keeps its hops from attending alike."""

    def __init__(
        self,
        embeddings: Spec,
        canonical: bool,
        optimization: Spec,
        size: int,
        dropout: float,
        hops: int,
        attention_size: int,
        penalty: float,
    ) -> None:
        super().__init__(optimization)

    def build_layers(self, input: TextInput) -> None:
        super().build_layers(input)
        size, hops = self.encoder.size, self.hparams.hops
        self.attention = StructuredSelfAttention(size, self.hparams.attention_size, hops)
        self.merge = nn.Sequential(
            Dropout(self.hparams.dropout), nn.Linear(hops * size, size), nn.LayerNorm(size)
        )

    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor]:
        hops, redundancy = self.attention(states, text.mask)
        return self.merge(hops.flatten(1)), self.hparams.penalty * redundancy

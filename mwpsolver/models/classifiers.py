"""Classifiers over the templates of the training part (Robaidek et al., section 3.2)."""

from abc import abstractmethod

import torch
from torch import Tensor, nn

from mwpsolver.equations.templates import TemplateTable
from mwpsolver.equations.tree import Node
from mwpsolver.errors import ConfigError
from mwpsolver.models.learner import Optimization
from mwpsolver.models.solver import Guess
from mwpsolver.models.template_model import TemplateBatch, TemplateModel, cross_entropy
from mwpsolver.nn.attention import StructuredSelfAttention
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.text import BiLstm, Dropout, TextBatch, max_over_tokens

_GUESSES = 10


class Classifier(TemplateModel):
    def __init__(
        self,
        embeddings: Embeddings,
        templates: TemplateTable,
        optimization: Optimization,
        size: int,
        dropout: float,
    ) -> None:
        super().__init__(embeddings, templates, optimization, dropout)
        self.reader = BiLstm(self.input.size, size)
        self.dropout = Dropout(dropout)
        self.output = nn.Linear(self.reader.size, len(templates))
        self.register_buffer("numbers_needed", torch.tensor(templates.numbers_needed), False)

    @abstractmethod
    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor | float]:
        """[problem, token, size] -> [problem, size], and a penalty to add to the loss."""

    def target(self, template: Node) -> list[int] | None:
        index = self.templates.index(template)
        return None if index is None else [index]

    def forward(self, text: TextBatch) -> tuple[Tensor, Tensor | float]:
        """-> logits [problem, template], ruling out those that need more numbers than there are"""
        pooled, penalty = self.pool(self.reader(self.input(text), text), text)
        unfillable = self.get_buffer("numbers_needed") > text.quantity_counts[:, None]
        return self.output(self.dropout(pooled)).float().masked_fill(unfillable, -1e9), penalty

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
        embeddings: Embeddings,
        templates: TemplateTable,
        optimization: Optimization,
        size: int,
        dropout: float,
        pooling: str,
    ) -> None:
        super().__init__(embeddings, templates, optimization, size, dropout)
        if pooling not in ("max", "last"):
            raise ConfigError(f"model.pooling must be max or last, not {pooling!r}")
        self.pooling = pooling

    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, float]:
        if self.pooling == "max":
            return max_over_tokens(states, text.mask), 0.0
        forwards, backwards = states.chunk(2, dim=2)
        last = forwards[torch.arange(len(states)), text.mask.sum(dim=1) - 1]
        return torch.cat([last, backwards[:, 0]], dim=1), 0.0


class AttentionClassifier(Classifier):
    """Pools by structured self-attention; `penalty` keeps its hops from attending alike."""

    def __init__(
        self,
        embeddings: Embeddings,
        templates: TemplateTable,
        optimization: Optimization,
        size: int,
        dropout: float,
        hops: int,
        attention_size: int,
        penalty: float,
    ) -> None:
        super().__init__(embeddings, templates, optimization, size, dropout)
        self.attention = StructuredSelfAttention(self.reader.size, attention_size, hops)
        self.merge = nn.Sequential(
            Dropout(dropout),
            nn.Linear(hops * self.reader.size, self.reader.size),
            nn.LayerNorm(self.reader.size),
        )
        self.penalty = penalty

    def pool(self, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor]:
        hops, redundancy = self.attention(states, text.mask)
        return self.merge(hops.flatten(1)), self.penalty * redundancy

"""A Hugging Face encoder that is trained with the model.

A checkpoint holds its weights, and names the original for the tokenizer and the architecture.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.nn.embeddings.transformer import (
    TransformerEmbeddings,
    check_length,
    load_encoder,
    overlaps,
    to_int8,
    word_pieces,
)
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError

_PIECES_PER_TOKEN = 16  # only a very long number has more, and its start stands for it


class FineTunedEmbeddings(Embeddings):
    """The encoder's first `depth` layers, at `rate_scale` times the model's learning rate."""

    def __init__(self, name: str, revision: str, depth: int, size: int, rate_scale: float) -> None:
        super().__init__()
        self.name, self.revision, self.depth = name, revision, depth
        self.size, self.rate_scale = size, rate_scale
        self.tables: Tables = {}

    def survey(self, train: Sequence[Problem]) -> Tables:
        if self.depth < 1:
            raise ConfigError("embeddings.depth must be at least 1")
        return TransformerEmbeddings(self.name, self.revision, [self.depth], 0).survey(train)

    def check(self, problem: Problem) -> None:
        check_length(self.name, self.tables.get("revision", self.revision), problem)

    def build(self, tables: Tables) -> None:
        self.tables = tables
        self.tokenizer, self.encoder = load_encoder(
            self.name, tables["revision"], (self.depth,), tables.get("skipped_norm")
        )
        sample = self.tokenizer("1", return_special_tokens_mask=True)
        ids, is_special = sample["input_ids"], sample["special_tokens_mask"]
        first, count = is_special.index(0), is_special.count(0)
        self.opening, self.closing = ids[:first], ids[first + count :]  # either may be empty
        self.encoder.pooler = None  # it would get no gradient, which DDP refuses
        self.encoder.get_input_embeddings().requires_grad_(False)  # large, and mostly unseen
        self.project = nn.Linear(tables["width"], self.size)

    def use_int8(self) -> bool:
        to_int8(self.tokenizer, self.encoder)
        return True

    def rate_scales(self) -> dict[Tensor, float]:
        return dict.fromkeys(self.encoder.parameters(), self.rate_scale)

    def featurize(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        return list(map(self._pieces, problems))

    def _pieces(self, problem: Problem) -> NDArray[np.generic]:
        """[token, piece]: 1 + the id of each piece that starts in the token, and then zeros."""
        batch, offsets = word_pieces(self.tokenizer, self.encoder, [problem], self.name)
        inside = overlaps(problem, offsets[0])
        pieces = np.zeros((len(problem.tokens), _PIECES_PER_TOKEN), np.int64)
        for row, owned in zip(pieces, inside & (inside.cumsum(dim=0) == 1), strict=True):
            ids = batch["input_ids"][0, owned][:_PIECES_PER_TOKEN]
            row[: len(ids)] = ids + 1
        return pieces

    def forward(self, tokens: Tensor) -> Tensor:
        present = tokens > 0
        opening, closing = tokens.new_tensor(self.opening), tokens.new_tensor(self.closing)
        texts = [torch.cat([opening, text[text > 0] - 1, closing]) for text in tokens]
        ids = nn.utils.rnn.pad_sequence(texts, batch_first=True, padding_value=-1)
        mask = ids >= 0
        ids = ids.masked_fill(~mask, self.tokenizer.pad_token_id)
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        # [problem, token, piece]: where each piece stands in its text
        places = present.flatten(1).cumsum(dim=1).view_as(tokens) - 1 + len(opening)
        pooling = states.new_zeros(*tokens.shape[:2], states.shape[1])
        pooling.scatter_add_(2, places.clamp(min=0), present.to(states.dtype))
        return self.project(pooling @ states / present.sum(dim=2, keepdim=True).clamp(min=1))

"""Contextual embeddings from a Hugging Face encoder that is trained with the model."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.embeddings import hub, int8
from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.nn.embeddings.transformer import TransformerEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.support.ranges import NonNegative, PositiveCount, Size

_PIECES_PER_TOKEN = 16  # only a very long number has more, and its start stands for it


class FineTunedEmbeddings(Embeddings):
    """The lower layers of a Hugging Face encoder, fine-tuned with the model.

    A token's vector is a projection of the mean over its word pieces. A checkpoint holds the
    encoder's weights, and names the original for the tokenizer and the architecture.

    Args:
        name: A model of the Hugging Face Hub, or a local folder.
        revision: A branch, tag or commit of that model. The checkpoint records the commit.
        depth: How many of the encoder's layers are used.
        size: The length of the vector that the last of them is projected to.
        rate_scale: The encoder's learning rate divided by the model's.
    """

    def __init__(
        self, name: str, revision: str, depth: PositiveCount, size: Size, rate_scale: NonNegative
    ) -> None:
        super().__init__()
        self.name, self.revision, self.depth = name, revision, depth
        self.size, self.rate_scale = size, rate_scale

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Pin and check the encoder, and warn if its vocabulary does not fit the training text."""
        frozen = TransformerEmbeddings(self.name, self.revision, [self.depth], self.size)
        return frozen.survey(train)

    def check(self, problem: Problem) -> None:
        """Raise `ProblemError` if the text has more word pieces than the encoder takes."""
        hub.shared_tokenizer(self.name, self.revision).checked_lengths([problem])

    def build(self, tables: Tables) -> None:
        """Load the lowest `depth` layers, freeze the pieces' embeddings, and add the projection."""
        self.revision, skipped_norm = tables["revision"], tables.get("skipped_norm")
        # `survey` has checked the weights of a new model, and a checkpoint brings its own.
        self.encoder = hub.load_encoder(
            self.name, self.revision, [self.depth], skipped_norm, check_weights=False
        )
        self.encoder.train(self.training)  # it loads in evaluation mode, which has no dropout
        self.encoder.pooler = None  # it would get no gradient, which DDP refuses
        self.encoder.get_input_embeddings().requires_grad_(False)  # large, and mostly unseen
        self.project = nn.Linear(tables["width"], self.size)
        self.tokenizer = hub.shared_tokenizer(self.name, self.revision)
        # The special pieces around a text, such as [CLS] and [SEP]. Either list may be empty.
        sample = self.tokenizer.backend("1", return_special_tokens_mask=True)
        ids, is_special = sample["input_ids"], sample["special_tokens_mask"]
        first, count = is_special.index(0), is_special.count(0)
        self.opening, self.closing = ids[:first], ids[first + count :]

    def use_int8(self) -> bool:
        """Convert the encoder's linear layers to 8-bit integers in place, and return True."""
        int8.require_cpu(self.project.weight.device)
        int8.quantize_transformer(self.encoder, self.tokenizer)
        return True

    def rate_scales(self) -> dict[Tensor, float]:
        """Give every weight of the encoder `rate_scale` times the model's learning rate."""
        return dict.fromkeys(self.encoder.parameters(), self.rate_scale)

    def featurize(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        """Return each problem's word pieces [token, piece], as their ids plus 1 and then zeros.

        A piece that spans several tokens belongs to the first of them.
        """
        return list(map(self._piece_ids, problems))

    def _piece_ids(self, problem: Problem) -> NDArray[np.generic]:
        inputs, (overlaps,) = self.tokenizer.encode([problem])
        starts_in_token = overlaps & (overlaps.cumsum(dim=0) == 1)
        pieces = np.zeros((len(problem.tokens), _PIECES_PER_TOKEN), np.int64)
        for row, is_own in zip(pieces, starts_in_token, strict=True):
            ids = inputs["input_ids"][0, is_own][:_PIECES_PER_TOKEN]
            row[: len(ids)] = ids + 1
        return pieces

    def forward(self, tokens: Tensor) -> Tensor:
        """Encode the pieces [problem, token, piece] of `featurize` as [problem, token, size]."""
        is_piece = tokens > 0
        opening, closing = tokens.new_tensor(self.opening), tokens.new_tensor(self.closing)
        texts = [torch.cat([opening, text[text > 0] - 1, closing]) for text in tokens]
        ids = nn.utils.rnn.pad_sequence(texts, batch_first=True, padding_value=-1)
        mask = ids >= 0
        ids = ids.masked_fill(~mask, self.tokenizer.backend.pad_token_id)
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        # Where each piece [problem, token, piece] stands in the encoder's input.
        positions = is_piece.flatten(1).cumsum(dim=1).view_as(tokens) - 1 + len(opening)
        # A matrix [problem, token, position] of ones and zeros that adds up each token's pieces.
        pooling = states.new_zeros(*tokens.shape[:2], states.shape[1])
        pooling.scatter_add_(2, positions.clamp(min=0), is_piece.to(states.dtype))
        return self.project(pooling @ states / is_piece.sum(dim=2, keepdim=True).clamp(min=1))

"""From a problem's tokens to contextual states."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import Quantity

_MARK_VALUES = 12
_MARK_SIZE = 16


class Text(NamedTuple):
    tokens: NDArray[np.generic]
    """[token, ...], in the form that the embeddings take."""
    marks: NDArray[np.int64]
    """[token, 3]: a quantity's slot, its rank by size and its kind; zero for a word."""
    positions: NDArray[np.int64]
    """[quantity]"""


class TextBatch(NamedTuple):
    tokens: Tensor
    """[problem, token, ...]"""
    marks: Tensor
    """[problem, token, 3]"""
    mask: Tensor
    """[problem, token], false at padding."""
    reversal: Tensor
    """[problem * token]: the order that reverses each text and leaves its padding in place."""
    positions: Tensor
    """[problem, quantity], as indices into the flattened [problem * token]; padded."""
    quantity_counts: Tensor
    """[problem]"""
    offsets: Tensor
    """[2, problem, quantity]: the distance from the first token and from the last; padded."""
    steps_to_quantities: tuple[int, int]
    """How many tokens, from each end, hold every quantity."""


def collate_texts(texts: Sequence[Text]) -> TextBatch:
    lengths = np.array([len(text.marks) for text in texts])[:, None]
    steps = np.arange(lengths.max())
    starts = np.arange(len(texts))[:, None] * len(steps)
    mask = steps < lengths
    from_start = pad([text.positions for text in texts])
    from_end = pad([len(text.marks) - 1 - text.positions for text in texts])
    return TextBatch(
        torch.from_numpy(pad([text.tokens for text in texts])),
        torch.from_numpy(pad([text.marks for text in texts])),
        torch.from_numpy(mask),
        torch.from_numpy((starts + np.where(mask, lengths - 1 - steps, steps)).ravel()),
        torch.from_numpy(starts + from_start),
        torch.tensor([len(text.positions) for text in texts]),
        torch.from_numpy(np.stack([from_start, from_end])),
        (int(from_start.max()) + 1, int(from_end.max()) + 1),
    )


def pad(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Stack arrays of different lengths, with zeros after the shorter ones."""
    longest = max(1, *map(len, arrays))
    padded = np.zeros((len(arrays), longest, *arrays[0].shape[1:]), arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded


def at_quantities(states: Tensor, batch: TextBatch) -> Tensor:
    """[problem, token, size] -> [problem, quantity, size]"""
    return nn.functional.embedding(batch.positions, states.flatten(0, 1))


def max_over_tokens(states: Tensor, mask: Tensor) -> Tensor:
    """[problem, token, size] -> [problem, size]"""
    return states.masked_fill(~mask[..., None], -torch.inf).max(dim=1).values


class Dropout(nn.Dropout):
    """`nn.Dropout`, with its mask drawn in a way that is twice as fast on a CPU."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p:
            return input
        return input * torch.rand_like(input).ge_(self.p).div_(1 - self.p)


class TextInput(nn.Module):
    """Each token's embedding, joined to learned marks that describe the quantities."""

    def __init__(self, embeddings: Embeddings, dropout: float) -> None:
        super().__init__()
        self.embeddings = embeddings
        self.marks = nn.EmbeddingBag(3 * _MARK_VALUES + 1, _MARK_SIZE, mode="sum", padding_idx=0)
        nn.init.normal_(self.marks.weight, std=0.4)
        self.dropout = Dropout(dropout)
        self.size = embeddings.size + _MARK_SIZE

    def encode(self, problems: Sequence[Problem]) -> list[Text]:
        tokens = self.embeddings.encode(problems)
        return [_text(*pair) for pair in zip(problems, tokens, strict=True)]

    def forward(self, batch: TextBatch) -> Tensor:
        """-> [problem, token, size]"""
        marks = self.marks(batch.marks.flatten(0, 1)).view(*batch.mask.shape, _MARK_SIZE)
        return torch.cat([self.dropout(self.embeddings(batch.tokens)), marks], dim=2)


class BiLstm(nn.Module):
    """A bidirectional LSTM that padding does not affect.

    Packed sequences do the same, but on a CPU they miss the fused oneDNN kernel.
    """

    def __init__(self, input_size: int, size: int, forget_bias: float = 0.0) -> None:
        super().__init__()
        self.forwards = nn.LSTM(input_size, size // 2, batch_first=True)
        self.backwards = nn.LSTM(input_size, size // 2, batch_first=True)
        self.size = size // 2 * 2
        for lstm in (self.forwards, self.backwards):
            lstm.get_parameter("bias_hh_l0").data.chunk(4)[1].add_(forget_bias)

    def forward(self, inputs: Tensor, batch: TextBatch) -> Tensor:
        """[problem, token, input_size] -> [problem, token, size]"""
        backwards = self.backwards(_reverse(inputs, batch))[0]
        return torch.cat([self.forwards(inputs)[0], _reverse(backwards, batch)], dim=2)

    def at_quantities(self, inputs: Tensor, batch: TextBatch) -> Tensor:
        """[problem, token, input_size] -> [problem, quantity, size]

        Each direction stops at the last quantity that it meets, which saves a third of the steps.
        """
        ahead, behind = batch.steps_to_quantities
        backwards = _reverse(inputs, batch)[:, :behind]
        rows = torch.arange(len(inputs), device=inputs.device)[:, None]
        from_start, from_end = batch.offsets
        return torch.cat(
            [
                self.forwards(inputs[:, :ahead])[0][rows, from_start],
                self.backwards(backwards)[0][rows, from_end],
            ],
            dim=2,
        )


def _reverse(states: Tensor, batch: TextBatch) -> Tensor:
    return states.flatten(0, 1).index_select(0, batch.reversal).view(states.shape)


def _text(problem: Problem, tokens: NDArray[np.generic]) -> Text:
    marks = np.zeros((len(problem.tokens), 3), np.int64)
    descending = sorted(set(problem.values), reverse=True)
    for slot, quantity in enumerate(problem.quantities):
        facts = slot, descending.index(quantity.value), _kind(quantity)
        marks[quantity.position] = [
            1 + field * _MARK_VALUES + min(fact, _MARK_VALUES - 1)
            for field, fact in enumerate(facts)
        ]
    return Text(tokens, marks, np.array([it.position for it in problem.quantities], np.int64))


def _kind(quantity: Quantity) -> int:
    if quantity.form != "digits":
        return ("word", "fraction", "percent", "clock").index(quantity.form)
    if quantity.value.denominator > 1:
        return 3 + (quantity.value > 1)
    return 5 + sum(quantity.value >= bound for bound in (2, 3, 10, 100))

"""A problem's text as arrays, and as the input vectors of an encoder."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.dropout import Dropout
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.padding import pad
from mwpsolver.problems.languages.english.units import singular
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.question import question_start
from mwpsolver.problems.tokens import Quantity

IN_QUESTION, _ECHOED = 2, 1
_MARK_VALUES = 12
_MARK_SIZE = 16
_KIND_OF_FORM = {"word": 0, "fraction": 1, "percent": 2, "clock": 10}


class Text(NamedTuple):
    tokens: NDArray[np.generic]
    """[token, ...], in the form that the embeddings take."""
    marks: NDArray[np.int64]
    """[token, 3]: a quantity's slot, its rank by size and its kind; zero for a word."""
    cues: NDArray[np.int64]
    """[token]: whether it is in the question, and whether the other part has the word too."""
    positions: NDArray[np.int64]
    """[quantity]"""


class TextBatch(NamedTuple):
    tokens: Tensor
    """[problem, token, ...]"""
    marks: Tensor
    """[problem, token, 3]"""
    cues: Tensor
    """[problem, token]"""
    mask: Tensor
    """[problem, token], false at padding."""
    reversal: Tensor
    """[problem * token]: the order that reverses each text and leaves its padding in place."""
    positions: Tensor
    """[problem, quantity], as indices into the flattened [problem * token]; padded."""
    quantity_counts: Tensor
    """[problem]"""


def collate_texts(texts: Sequence[Text]) -> TextBatch:
    lengths = np.array([len(text.marks) for text in texts])[:, None]
    steps = np.arange(lengths.max())
    starts = np.arange(len(texts))[:, None] * len(steps)
    mask = steps < lengths
    return TextBatch(
        torch.from_numpy(pad([text.tokens for text in texts])),
        torch.from_numpy(pad([text.marks for text in texts])),
        torch.from_numpy(pad([text.cues for text in texts])),
        torch.from_numpy(mask),
        torch.from_numpy((starts + np.where(mask, lengths - 1 - steps, steps)).ravel()),
        torch.from_numpy(starts + pad([text.positions for text in texts])),
        torch.tensor([len(text.positions) for text in texts]),
    )


def at_quantities(states: Tensor, text: TextBatch) -> Tensor:
    """[problem, token, size] -> [problem, quantity, size]"""
    return nn.functional.embedding(text.positions, states.flatten(0, 1))


class TextInput(nn.Module):
    """Each token's embedding and, with `marks`, learned marks that describe the quantities."""

    def __init__(self, embeddings: Embeddings, dropout: float, marks: bool = True) -> None:
        super().__init__()
        self.embeddings = embeddings
        self.marks = None
        if marks:
            rows = 3 * _MARK_VALUES + 1
            self.marks = nn.EmbeddingBag(rows, _MARK_SIZE, mode="sum", padding_idx=0)
            nn.init.normal_(self.marks.weight, std=0.4)
        self.dropout = Dropout(dropout)
        self.size = embeddings.size + _MARK_SIZE * marks

    def featurize(self, problems: Sequence[Problem]) -> list[Text]:
        return list(map(_text, problems, self.embeddings.featurize(problems)))

    def forward(self, text: TextBatch) -> Tensor:
        """-> [problem, token, size]"""
        vectors = self.dropout(self.embeddings(text.tokens))
        if self.marks is None:
            return vectors
        marks = self.marks(text.marks.flatten(0, 1)).view(*text.mask.shape, _MARK_SIZE)
        return torch.cat([vectors, marks], dim=2)


def _text(problem: Problem, tokens: NDArray[np.generic]) -> Text:
    marks = np.zeros((len(problem.tokens), 3), np.int64)
    descending = sorted(set(problem.values), reverse=True)
    for slot, quantity in enumerate(problem.quantities):
        facts = slot, descending.index(quantity.value), _kind(quantity)
        marks[quantity.position] = [
            1 + field * _MARK_VALUES + min(fact, _MARK_VALUES - 1)
            for field, fact in enumerate(facts)
        ]
    positions = np.array([quantity.position for quantity in problem.quantities], np.int64)
    return Text(tokens, marks, _question_cues(problem), positions)


def _kind(quantity: Quantity) -> int:
    if quantity.form != "digits":
        return _KIND_OF_FORM[quantity.form]
    if quantity.value.denominator > 1:
        return 3 + (quantity.value > 1)
    return 5 + sum(quantity.value >= bound for bound in (2, 3, 10, 100))


def _question_cues(problem: Problem) -> NDArray[np.int64]:
    words, start = list(map(singular, problem.words())), question_start(problem)
    echoed = {word for word in words[start:] if word.isalpha()}.intersection(words[:start])
    return np.array(
        [IN_QUESTION * (at >= start) + _ECHOED * (word in echoed) for at, word in enumerate(words)]
    )

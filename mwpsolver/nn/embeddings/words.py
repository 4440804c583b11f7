"""Embeddings that look up a vector for each word of a vocabulary."""

import zlib
from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.embeddings.base import Embeddings, Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.support.ranges import Count, Share, Size

UNKNOWN = 0
"""The id of a word that is not in the vocabulary, and of padding."""
_INITIAL_STD = 0.2


class WordEmbeddings(Embeddings):
    """The base class of embeddings that are a table with a row for each word.

    Args:
        word_dropout: The probability that a word is read as unknown in training.

    Attributes:
        numbers: The id of each word of the vocabulary, which is its row in the table.
    """

    def __init__(self, word_dropout: float) -> None:
        super().__init__()
        self.word_dropout = word_dropout
        self.numbers: dict[str, int] = {}

    def set_vocabulary(self, words: Sequence[str]) -> None:
        """Give the words the ids from 1 on, in their order."""
        self.numbers = {word: number for number, word in enumerate(words, start=UNKNOWN + 1)}

    def featurize(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        return [np.array(list(map(self.row_of, self.words_of(problem)))) for problem in problems]

    def words_of(self, problem: Problem) -> list[str]:
        """Return the word to look up for each token: in lower case, and with numbers masked."""
        return problem.words()

    def row_of(self, word: str) -> int:
        """Return the row of the table that holds the word's vector."""
        return self.numbers.get(word, UNKNOWN)

    def forward(self, tokens: Tensor) -> Tensor:
        if self.training and self.word_dropout:
            dropped = torch.rand(tokens.shape, device=tokens.device) < self.word_dropout
            tokens = tokens.masked_fill(dropped, UNKNOWN)
        return self.look_up(tokens)

    @abstractmethod
    def look_up(self, tokens: Tensor) -> Tensor:
        """Turn word ids [problem, token] into their vectors [problem, token, size]."""


class LearnedEmbeddings(WordEmbeddings):
    """Word vectors that are trained with the model.

    Args:
        size: The length of a word's vector.
        min_count: How often a word must occur in the training text to get a vector of its own.
        word_dropout: The probability that a word is read as unknown in training.
    """

    def __init__(self, size: Size, min_count: Count, word_dropout: Share) -> None:
        super().__init__(word_dropout)
        self.size, self.min_count = size, min_count

    def survey(self, train: Sequence[Problem]) -> Tables:
        counts = Counter(word for problem in train for word in problem.words())
        return {"words": [word for word, count in counts.most_common() if count >= self.min_count]}

    def build(self, tables: Tables) -> None:
        self.set_vocabulary(tables["words"])
        self.vectors = nn.Embedding(len(self.numbers) + 1, self.size)
        nn.init.normal_(self.vectors.weight, std=_INITIAL_STD)

    def look_up(self, tokens: Tensor) -> Tensor:
        return self.vectors(tokens)

    def named_rows(self) -> dict[str, list[str]]:
        """Name each row of the table by its word, so that `init_from` can copy matching rows."""
        return {"vectors.weight": ["", *self.numbers]}

    @torch.no_grad()
    def pretrain(self, train: Sequence[Problem]) -> None:
        """Replace the vectors with those of skip-gram word2vec, trained on the problems' text."""
        from gensim.models import Word2Vec

        trained = Word2Vec(
            [problem.words() for problem in train],
            vector_size=self.size,
            min_count=1,
            sg=1,
            workers=1,  # more would make the result depend on timing
            seed=int(torch.randint(2**31, ())),
            hashfxn=lambda word: zlib.crc32(word.encode()),
        ).wv
        self.vectors.weight[UNKNOWN] = 0
        for word, number in self.numbers.items():
            if word in trained:
                self.vectors.weight[number] = torch.tensor(trained[word])

    @torch.no_grad()
    def warm_start(self, train: Sequence[Problem]) -> None:
        """Mix word2vec's vectors into the random ones, which still keep rare words apart."""
        vectors = self.vectors.weight
        noise = vectors.clone()
        self.pretrain(train)
        centred = vectors - vectors.mean(dim=0)
        # An empty vocabulary leaves a single row, and so no deviation to divide by.
        scaled = centred * _INITIAL_STD / centred.std().clamp(min=1e-6)
        vectors.copy_(0.9 * scaled + 0.4 * noise)  # about the same deviation as before

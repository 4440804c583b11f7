"""The significant number identifier of Wang et al. (2017): which numbers an equation needs."""

import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.data.batching import in_batches, with_long_texts_apart
from mwpsolver.models import vocab
from mwpsolver.models.learner import Learner
from mwpsolver.models.optimization import checked_finite
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.nn.layers import Dropout
from mwpsolver.nn.text_input import Text, TextBatch, TextInput, collate_texts
from mwpsolver.problems.problem import Problem
from mwpsolver.support.ranges import PositiveCount, Share, Size
from mwpsolver.support.registry import Spec


class _Example(NamedTuple):
    text: Text
    significant: NDArray[np.bool_] | None
    """[quantity]: whether the gold equation uses it. None if there is no gold equation."""


class _Batch(NamedTuple):
    text: TextBatch
    significant: Tensor
    """[quantity]: the labels of all the batch's numbers, in order."""


class NumberIdentifier(Learner[_Example, _Batch]):
    """Judges whether a number is significant, that is, needed, from the tokens around it.

    It is trained before a solver, which is then shown the significant numbers only.

    Args:
        embeddings: The settings of the word embeddings.
        optimization: The settings of `Optimization`.
        size: The width of the LSTM that reads those tokens.
        window: How many tokens it reads on each side of the number.
        dropout: The rate for the word vectors and the LSTM's last state.
    """

    def __init__(
        self,
        embeddings: Spec,
        optimization: Spec,
        size: Size,
        window: PositiveCount,
        dropout: Share,
    ) -> None:
        super().__init__(optimization)
        self.window = window

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather what the embeddings need from the training text, such as a vocabulary."""
        return {"embeddings": vocab.survey_embeddings(self.hparams.embeddings, train)}

    def build(self, tables: Tables) -> None:
        """Create the embeddings, the LSTM that reads a number's window, and the output layer."""
        size, dropout = self.hparams.size, self.hparams.dropout
        embeddings = vocab.build_embeddings(self.hparams.embeddings, tables["embeddings"])
        self.input = TextInput(embeddings, dropout)
        self.lstm = nn.LSTM(self.input.size, size, batch_first=True)
        self.output = nn.Sequential(Dropout(dropout), nn.Linear(size, 1))

    def featurize(self, problems: Sequence[Problem]) -> list[_Example]:
        """Prepare each problem's text, and label each number by whether the equation uses it."""
        return list(map(_Example, self.input.featurize(problems), map(_labels, problems)))

    def plan(self, examples: Sequence[_Example], rng: random.Random) -> list[Sequence[_Example]]:
        """Shuffle into batches the examples that have a gold equation and at least one number."""
        usable = [one for one in examples if one.significant is not None and len(one.significant)]
        plan = partial(super().plan, rng=rng)
        return with_long_texts_apart(
            plan, usable, self.batch_size, lambda example: len(example.text.marks), rng
        )

    def collate(self, examples: Sequence[_Example]) -> _Batch:
        """Pad the texts, and join the labels of all their numbers in one vector."""
        labels = [example.significant for example in examples if example.significant is not None]
        significant = torch.from_numpy(np.concatenate([np.zeros(0, bool), *labels]))
        return _Batch(collate_texts([example.text for example in examples]), significant)

    def forward(self, text: TextBatch) -> Tensor:
        """Compute a logit for every number in a batch of texts, in order: [quantity]."""
        tokens = self.input(text) * text.mask[..., None]
        padded = nn.functional.pad(tokens, (0, 0, self.window, self.window))
        slots = torch.arange(text.positions.shape[1], device=self.device)
        positions = text.positions[slots < text.quantity_counts[:, None]]
        # A position counts the tokens of earlier texts too, and each of those has been padded.
        starts = positions + 2 * self.window * (positions // tokens.shape[1])
        windows = starts[:, None] + torch.arange(2 * self.window + 1, device=self.device)
        states = self.lstm(nn.functional.embedding(windows, padded.flatten(0, 1)))[0]
        return self.output(states[:, -1]).squeeze(1)

    def loss(self, batch: _Batch) -> Tensor:
        """Average the binary cross-entropy over all the numbers of the batch."""
        targets = batch.significant.float()
        return nn.functional.binary_cross_entropy_with_logits(self(batch.text), targets)

    @torch.inference_mode()
    def significant(self, problems: Sequence[Problem]) -> list[set[int]]:
        """Predict each problem's significant numbers, as indices into its `quantities`."""
        self.eval()
        return in_batches(self._significant_in_batch, problems)

    def _significant_in_batch(self, problems: Sequence[Problem]) -> list[set[int]]:
        logits = checked_finite(self(self.infer_batch(problems).text))
        verdicts = iter((logits > 0).tolist())
        return [{at for at in range(len(one.quantities)) if next(verdicts)} for one in problems]

    def pruned_for_training(self, train: Sequence[Problem]) -> list[Problem]:
        """Copy the problems without the numbers judged insignificant, except those the gold uses.

        Such a number stays in the text as an ordinary token, but no equation can refer to it.
        """
        pairs = zip(train, self.significant(train), strict=True)
        return [problem.keeping(kept | problem.significant) for problem, kept in pairs]

    def accuracy(self, problems: Sequence[Problem]) -> float | None:
        """Measure the share of numbers judged rightly, in the problems with a gold equation."""
        labelled = [problem for problem in problems if problem.template is not None]
        numbers = sum(len(problem.quantities) for problem in labelled)
        pairs = zip(labelled, self.significant(labelled), strict=True)
        mistakes = sum(len(problem.significant ^ kept) for problem, kept in pairs)
        return 1 - mistakes / numbers if numbers else None


def _labels(problem: Problem) -> NDArray[np.bool_] | None:
    """Mark the problem's numbers that its gold equation uses, or return None if it has none."""
    if problem.template is None:
        return None
    return np.isin(np.arange(len(problem.quantities)), list(problem.significant))

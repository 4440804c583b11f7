"""The way from problems to an encoder's inputs: arrays for each, a padded batch, and vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.layers import Dropout
from mwpsolver.nn.padding import pad
from mwpsolver.problems.languages.english.nouns import singular
from mwpsolver.problems.languages.english.roles import Roles, roles_of
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.questions import question_of
from mwpsolver.problems.tokens import Quantity

IN_QUESTION, _ECHOED = 2, 1  # the two bits of `TextBatch.cues`
ROLES = len(Roles._fields)
_MARK_VALUES = 12  # for each of a quantity's three marks; higher values share the last
_MARK_SIZE = 16
_KIND_OF_FORM = {"word": 0, "fraction": 1, "percent": 2, "clock": 10}
_HUGE = 10**30  # float32 holds no more


class Text(NamedTuple):
    """The arrays of one problem, which are computed once and then batched as a `TextBatch`.

    Attributes:
        tokens: The features that the embeddings take [token, ...].
        marks: The ids that describe each quantity [token, 3], as in `TextBatch`.
        cues: How each token relates to the question [token], as in `TextBatch`.
        positions: The index of each quantity's token [quantity].
        values: The value of each quantity [quantity].
        roles: The words near each quantity [quantity, role], as in `TextBatch`.
        question_roles: Those of the question [role].
    """

    tokens: NDArray[np.generic]
    marks: NDArray[np.int64]
    cues: NDArray[np.int64]
    positions: NDArray[np.int64]
    values: NDArray[np.float32]
    roles: NDArray[np.int64]
    question_roles: NDArray[np.int64]


class TextBatch(NamedTuple):
    """The texts of several problems as tensors, each padded at its end to the longest.

    A quantity is a number in the text, and takes one token. Quantity k of a problem is what the
    slot `#k` of a template stands for. Most encoders need only `mask`, as `TextInput` reads
    `tokens` and `marks` for them. Most decoders also need `positions` and `quantity_counts`.

    Attributes:
        tokens: The features that the embeddings take [problem, token, ...], such as word ids.
        marks: Three ids that describe a quantity [problem, token, 3]: its slot, its rank by value
            within the problem, and its kind, such as a percentage. They are 0 for other tokens.
        cues: How a token relates to the question [problem, token]: 2 if it is in the question,
            plus 1 if its word occurs both in the question and outside it.
        mask: True at real tokens, and false at padding [problem, token].
        reversal: Indices into the flattened tokens [problem * token] that reverse each text and
            leave its padding in place.
        positions: Each quantity's token [problem, quantity], as an index into the flattened tokens.
            So `states.flatten(0, 1)[text.positions]` gives the quantities' states. Beyond a
            problem's own quantities, it points at that problem's first token.
        quantity_counts: How many quantities each problem has [problem].
        values: The value of each quantity [problem, quantity], and 0 at padding.
        roles: The owners and things near each quantity [problem, quantity, role], which `Roles`
            lists. Within a problem, equal words have equal ids, and 0 is no word.
        question_roles: The same for the question [problem, role].
    """

    tokens: Tensor
    marks: Tensor
    cues: Tensor
    mask: Tensor
    reversal: Tensor
    positions: Tensor
    quantity_counts: Tensor
    values: Tensor
    roles: Tensor
    question_roles: Tensor


def collate_texts(texts: Sequence[Text]) -> TextBatch:
    """Pad the arrays of several problems, and join them into a batch on the CPU."""
    lengths = np.array([len(text.marks) for text in texts])[:, None]
    steps = np.arange(lengths.max())
    starts = np.arange(len(texts))[:, None] * len(steps)  # of each text, among the flattened tokens
    mask = steps < lengths
    return TextBatch(
        tokens=torch.from_numpy(pad([text.tokens for text in texts])),
        marks=torch.from_numpy(pad([text.marks for text in texts])),
        cues=torch.from_numpy(pad([text.cues for text in texts])),
        mask=torch.from_numpy(mask),
        reversal=torch.from_numpy((starts + np.where(mask, lengths - 1 - steps, steps)).ravel()),
        positions=torch.from_numpy(starts + pad([text.positions for text in texts])),
        quantity_counts=torch.tensor([len(text.positions) for text in texts]),
        values=torch.from_numpy(pad([text.values for text in texts])),
        roles=torch.from_numpy(pad([text.roles for text in texts])),
        question_roles=torch.from_numpy(np.stack([text.question_roles for text in texts])),
    )


def at_quantities(states: Tensor, text: TextBatch) -> Tensor:
    """Pick the quantities [problem, quantity, size] from a text's states [problem, token, size]."""
    return nn.functional.embedding(text.positions, states.flatten(0, 1))


class TextInput(nn.Module):
    """The first layer of every encoder, which turns a `TextBatch` into a vector for each token.

    A model makes it from its `embeddings=` setting, and passes it to `build_layers`. An encoder
    calls it as `self.input(text)`.

    Args:
        embeddings: Token embeddings that have been built.
        dropout: The dropout probability of their vectors.
        marks: Whether to append a learned embedding of `TextBatch.marks`, which tells a problem's
            quantities apart even where the embeddings mask their values.

    Attributes:
        size: The length of a token's vector: that of the embeddings, and 16 more with `marks`.
    """

    def __init__(self, embeddings: Embeddings, dropout: float, marks: bool = True) -> None:
        super().__init__()
        self.embeddings = embeddings
        self.size, self.marks = embeddings.size, None
        if marks:
            rows = 3 * _MARK_VALUES + 1
            self.marks = nn.EmbeddingBag(rows, _MARK_SIZE, mode="sum", padding_idx=0)
            nn.init.normal_(self.marks.weight, std=0.4)
            self.size += _MARK_SIZE
        self.dropout = Dropout(dropout)

    def featurize(self, problems: Sequence[Problem]) -> list[Text]:
        """Turn each problem into the arrays that `collate_texts` joins into a `TextBatch`."""
        return list(map(_make_text, problems, self.embeddings.featurize(problems)))

    def forward(self, text: TextBatch) -> Tensor:
        """Embed a batch as vectors [problem, token, size]. Those of padding need not be zero."""
        vectors = self.dropout(self.embeddings(text.tokens))
        if self.marks is None:
            return vectors
        marks = self.marks(text.marks.flatten(0, 1)).view(*text.mask.shape, _MARK_SIZE)
        return torch.cat([vectors, marks], dim=2)


def _make_text(problem: Problem, tokens: NDArray[np.generic]) -> Text:
    marks = np.zeros((len(problem.tokens), 3), np.int64)
    descending = sorted(set(problem.values), reverse=True)
    for slot, quantity in enumerate(problem.quantities):
        values = slot, descending.index(quantity.value), _kind_of(quantity)
        for column, value in enumerate(values):
            first_id = 1 + column * _MARK_VALUES  # the three marks share one embedding table
            marks[quantity.position, column] = first_id + min(value, _MARK_VALUES - 1)
    positions = np.array([quantity.position for quantity in problem.quantities], np.int64)
    numbers = np.array([max(-_HUGE, min(value, _HUGE)) for value in problem.values], np.float32)
    ids = {"": 0}
    roles = np.array(
        [[ids.setdefault(word, len(ids)) for word in row] for row in roles_of(problem)]
    )
    return Text(tokens, marks, _question_cues(problem), positions, numbers, roles[:-1], roles[-1])


def _kind_of(quantity: Quantity) -> int:
    """Classify a quantity by how it is written and, if that is in digits, by its value.

    Decimals are kind 3 below one and kind 4 above. Whole numbers are kinds 5 to 9: below 2, below
    3, below 10, below 100, and the rest.
    """
    if quantity.form != "digits":
        return _KIND_OF_FORM[quantity.form]
    if quantity.value.denominator > 1:
        return 4 if quantity.value > 1 else 3
    return 5 + sum(quantity.value >= bound for bound in (2, 3, 10, 100))


def _question_cues(problem: Problem) -> NDArray[np.int64]:
    """Compute `TextBatch.cues` for one problem. A plural counts as its singular."""
    words, question = list(map(singular, problem.words())), question_of(problem.tokens)
    start, end = question.start, question.stop
    echoed = {word for word in words[start:end] if word.isalpha()}
    echoed.intersection_update(words[:start] + words[end:])
    cues = np.array([_ECHOED if word in echoed else 0 for word in words])
    cues[start:end] += IN_QUESTION
    return cues

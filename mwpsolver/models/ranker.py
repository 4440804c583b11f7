"""The rankers of Zaporojets et al.: a BiLSTM reads the text, and an encoder scores candidates."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.candidates.source import CandidateSource
from mwpsolver.equations.parser import parse
from mwpsolver.equations.tree import Leaf, Node, Slot, Unknown
from mwpsolver.errors import ConfigError
from mwpsolver.models.learner import Optimization
from mwpsolver.models.solver import Guess, Solver
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.nn.equation_encoders import EquationEncoder, SequenceEncoder, TreeEncoder
from mwpsolver.nn.text import (
    BiLstm,
    Dropout,
    Text,
    TextBatch,
    TextInput,
    collate_texts,
)
from mwpsolver.nn.trees.forest import Forest, Schedule, merge, schedule
from mwpsolver.problems.problem import Problem

# The input table has these rows and then the quantities. Saved weights depend on this order:
# a new symbol goes at the end, into one of the spare rows.
_CONSTANTS = "12 2 7 24 60 3 16 100 1000 5 10 25 0.05 0.1 0.25 1"
_SYMBOLS = ("other", *"+-*/^=;()", *map(Unknown, "xyz"), *map(parse, _CONSTANTS.split()))
_SYMBOL_ROWS = 48
_NEVER = -1e9  # a finite logit, because a row of -inf has no gradient
_ROW_OF_SYMBOL = {symbol: row for row, symbol in enumerate(_SYMBOLS)}


def input_row(symbol: Leaf | str) -> int:
    if isinstance(symbol, Slot):
        return _SYMBOL_ROWS + symbol.index
    return _ROW_OF_SYMBOL.get(symbol, 0)


class Candidates(NamedTuple):
    """One problem's candidates."""

    text: Text
    trees: Sequence[Node]
    forests: list[Forest]
    right: NDArray[np.bool_]
    """[candidate]: whether it reaches the labelled answer."""

    def only(self, chosen: Sequence[int]) -> "Candidates":
        forests = [Forest(forest.nodes, forest.roots[chosen]) for forest in self.forests]
        return Candidates(self.text, [self.trees[at] for at in chosen], forests, self.right[chosen])


class CandidateBatch(NamedTuple):
    text: TextBatch
    plans: list[Schedule]
    right: Tensor
    """[candidate]"""
    weights: Tensor
    """[candidate]: its share of the pointwise loss."""
    members: Tensor
    """[problem, most candidates]: true as many times as the problem has candidates."""
    trees: tuple[Sequence[Node], ...]


class Ranker(Solver[Candidates, CandidateBatch]):
    """Scores each candidate with a sigmoid, or under the `listwise` loss with a softmax.

    The batch size counts candidates. In each epoch a problem contributes at most
    `candidates_per_problem` of them, drawn afresh, and they all go into the same batch.
    """

    needs_equations = False
    ranks_systems = False
    candidates: CandidateSource

    def __init__(
        self,
        embeddings: Embeddings,
        candidates: CandidateSource,
        optimization: Optimization,
        encoder: str,
        text_size: int,
        encoder_size: int,
        dropout: float,
        input_dropout: float,
        forget_bias: float,
        loss: str,
        candidates_per_problem: int,
        kernels: str = "auto",
    ) -> None:
        super().__init__()
        if loss not in ("pointwise", "balanced", "listwise"):
            raise ConfigError(f"model.loss must be pointwise, balanced or listwise, not {loss!r}")
        if candidates_per_problem < 2:
            raise ConfigError("model.candidates_per_problem must be at least 2")
        self.candidates, self.optimization = candidates, optimization
        self.objective, self.candidates_per_problem = loss, candidates_per_problem
        self.input = TextInput(embeddings, input_dropout)
        self.reader = BiLstm(self.input.size, text_size, forget_bias)
        self.symbols = nn.Parameter(0.3 * torch.randn(_SYMBOL_ROWS, self.reader.size))
        self.encoder = _equation_encoder(encoder, self.reader.size, encoder_size, kernels)
        self.dropout = Dropout(dropout)
        self.score = nn.Linear(self.encoder.size, 1)

    def encode(self, problems: Sequence[Problem]) -> list[Candidates]:
        examples = []
        for problem, text in zip(problems, self.input.encode(problems), strict=True):
            trees = self.candidates(problem)
            right = np.array([problem.is_solved_by(tree) for tree in trees], bool)
            examples.append(Candidates(text, trees, self.encoder.forests(trees, input_row), right))
        return examples

    def plan(self, examples: Sequence[Candidates], rng: random.Random) -> list[list[Candidates]]:
        assert self.optimization is not None
        usable = [example for example in examples if example.right.any()]
        batches: list[list[Candidates]] = []
        room = 0
        # Texts of about one length go together, for less padding; the jitter varies the company.
        for example in sorted(usable, key=lambda it: len(it.text.marks) * rng.uniform(1, 1.3)):
            drawn = _draw(example, self.candidates_per_problem, rng)
            if len(drawn.trees) > 2 * room:  # closing here leaves the batch nearer its size
                batches.append([])
                room = self.optimization.batch_size
            batches[-1].append(drawn)
            room -= len(drawn.trees)
        return rng.sample(batches, len(batches))

    def collate(self, examples: Sequence[Candidates]) -> CandidateBatch:
        counts = np.array([len(example.trees) for example in examples])
        right = np.concatenate([example.right for example in examples])
        return CandidateBatch(
            collate_texts([example.text for example in examples]),
            list(map(schedule, forests_of(examples))),
            torch.from_numpy(right),
            torch.from_numpy(self._weights(right, counts).astype(np.float32)),
            torch.from_numpy(np.arange(counts.max()) < counts[:, None]),
            tuple(example.trees for example in examples),
        )

    def _weights(self, right: NDArray[np.bool_], counts: NDArray[np.int64]) -> NDArray[np.float64]:
        """`balanced` gives each problem an equal share, half of it to its right candidates."""
        if self.objective != "balanced":
            return np.ones(len(right)) / max(len(right), 1)
        groups = 2 * np.repeat(np.arange(len(counts)), counts) + right
        return 1 / (2 * len(counts) * np.bincount(groups)[groups])

    def forward(self, batch: CandidateBatch) -> Tensor:
        """-> logits [candidate]"""
        states = self.reader.at_quantities(self.input(batch.text), batch.text)
        quantities = self.dropout(states.flatten(0, 1))
        roots = self.encoder(torch.cat([self.symbols, quantities]), batch.plans)
        # Not a matrix product, whose rounding depends on a row's place and would break exact ties.
        return ((self.dropout(roots) * self.score.weight).sum(dim=1) + self.score.bias).float()

    def loss(self, batch: CandidateBatch) -> Tensor:
        logits = self(batch)
        if self.objective != "listwise":
            return nn.functional.binary_cross_entropy_with_logits(
                logits, batch.right.float(), batch.weights, reduction="sum"
            )
        everything = _by_problem(logits, batch).logsumexp(dim=1)
        right = _by_problem(logits.masked_fill(~batch.right, _NEVER), batch).logsumexp(dim=1)
        return torch.where(right > _NEVER / 2, everything - right, 0).mean()

    def rank(self, batch: CandidateBatch) -> list[list[Guess]]:
        logits = _by_problem(self(batch), batch).double()
        scores = logits.softmax(dim=1) if self.objective == "listwise" else logits.sigmoid()
        # Stable, so that ties (T-LSTM has many) keep the source's order on every device.
        order = logits.argsort(dim=1, descending=True, stable=True)
        return [
            [Guess(trees[at], row[at]) for at in best[: len(trees)]]
            for trees, row, best in zip(batch.trees, scores.tolist(), order.tolist(), strict=True)
        ]

    def can_reach(self, problem: Problem) -> bool:
        return any(map(problem.is_solved_by, self.candidates(problem)))

    def count_candidates(self, problem: Problem) -> tuple[int, int]:
        verdicts = list(map(problem.is_solved_by, self.candidates(problem)))
        return verdicts.count(True), verdicts.count(False)


def forests_of(examples: Sequence[Candidates]) -> list[Forest]:
    """For each cell of the encoder, one forest whose leaves point into the batch's quantities."""
    width = max(1, *(len(example.text.positions) for example in examples))
    offsets = range(0, width * len(examples), width)
    by_cell = zip(*(example.forests for example in examples), strict=True)
    return [merge(forests, offsets, _SYMBOL_ROWS) for forests in by_cell]


def _by_problem(logits: Tensor, batch: CandidateBatch) -> Tensor:
    """[candidate] -> [problem, most candidates]"""
    return logits.new_full(batch.members.shape, _NEVER).masked_scatter(batch.members, logits)


def _draw(example: Candidates, most: int, rng: random.Random) -> Candidates:
    """A random sample of the candidates that has a right one."""
    if len(example.trees) <= most:
        return example
    chosen = rng.sample(range(len(example.trees)), most)
    if not example.right[chosen].any():
        chosen[0] = rng.choice(np.flatnonzero(example.right).tolist())
    return example.only(chosen)


def _equation_encoder(name: str, input_size: int, size: int, kernels: str) -> EquationEncoder:
    if name == "sequence":
        return SequenceEncoder(input_size, size, kernels)
    if name not in ("child_sum", "n_ary"):
        raise ConfigError(f"model.encoder must be sequence, child_sum or n_ary, not {name!r}")
    return TreeEncoder(input_size, size, name == "n_ary", kernels)

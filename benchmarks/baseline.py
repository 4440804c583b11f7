"""A straightforward NT-LSTM, against which `benchmarks.ranker` measures our speed.

It scores one candidate at a time, encodes the text anew for each, and walks the tree by recursion.
It has the sizes, the equations and the batch size of our NT-LSTM, and PyTorch's default Adam.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.equations.tree import Leaf, Node, Operation, Slot
from mwpsolver.nn.scorers.equation_encoders import SymbolTable, symbols_of

_SYMBOLS = SymbolTable(symbols_of([], more="()"))


def input_row(symbol: Leaf | str) -> int:
    """Find a symbol's row in a table that has the fixed symbols, and then the text's numbers."""
    return len(_SYMBOLS) + symbol.index if isinstance(symbol, Slot) else _SYMBOLS.row_of(symbol)


class Candidate(NamedTuple):
    """One equation with its text, and 1 or 0 for whether it is right."""

    words: Tensor
    """[token, word_size]"""
    positions: Sequence[int]
    """The token of each of the text's numbers."""
    tree: Node
    right: float


class RecursiveRanker(nn.Module):
    """The NT-LSTM of Zaporojets et al., with its own optimizer.

    Args:
        word_size: The width of a word vector.
        text_size: The width of the BiLSTM over the text, both directions together.
        size: The width of the Tree-LSTM.
        dropout: The rate for the text's states and the root.
    """

    def __init__(self, word_size: int, text_size: int, size: int, dropout: float) -> None:
        super().__init__()
        self.reader = nn.LSTM(word_size, text_size // 2, bidirectional=True)
        self.symbols = nn.Embedding(input_row(Slot(0)), text_size)
        # One matrix for each W and U of equations 14-17.
        self.W = nn.ModuleList(nn.Linear(text_size, size) for _ in "iofu")
        self.U = nn.ModuleList(nn.Linear(size, size, bias=False) for _ in range(10))
        self.dropout = nn.Dropout(dropout)
        self.score = nn.Linear(size, 1)
        self.optimizer = torch.optim.Adam(self.parameters(), 3e-4)

    def forward(self, candidate: Candidate) -> Tensor:
        """Compute the candidate's logit."""
        states = self.dropout(self.reader(candidate.words)[0])
        return self.score(self.dropout(self.encode(candidate.tree, states, candidate)[0]))

    def encode(self, node: Node, states: Tensor, candidate: Candidate) -> tuple[Tensor, Tensor]:
        """Compute `h` and `c` for a node of the candidate's tree, from the text's `states`."""
        if isinstance(node, Slot):
            x = states[candidate.positions[node.index]]
        else:
            symbol = node.operator if isinstance(node, Operation) else node
            x = self.symbols.weight[input_row(symbol)]
        if not isinstance(node, Operation):
            i, o, u = (self.W[gate](x) for gate in (0, 1, 3))
            c = i.sigmoid() * u.tanh()
            return o.sigmoid() * c.tanh(), c
        left, left_cell = self.encode(node.left, states, candidate)
        right, right_cell = self.encode(node.right, states, candidate)
        i, o, f, u = (matrix(x) for matrix in self.W)
        i, o, f_left, f_right, u = (
            own + self.U[gate](left) + self.U[5 + gate](right)
            for gate, own in enumerate((i, o, f, f, u))
        )
        c = i.sigmoid() * u.tanh() + f_left.sigmoid() * left_cell + f_right.sigmoid() * right_cell
        return o.sigmoid() * c.tanh(), c

    def train_step(self, batch: Sequence[Candidate]) -> None:
        """Take one optimizer step, adding up the gradients one candidate at a time."""
        self.train()
        self.optimizer.zero_grad()
        for candidate in batch:
            target = torch.tensor([candidate.right])
            loss = nn.functional.binary_cross_entropy_with_logits(self(candidate), target)
            (loss / len(batch)).backward()
        self.optimizer.step()

    @torch.inference_mode()
    def infer(self, batch: Sequence[Candidate]) -> list[float]:
        """Compute each candidate's logit, without gradients."""
        self.eval()
        return [float(self(candidate)) for candidate in batch]

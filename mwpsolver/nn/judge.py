"""Scoring candidates by their tree, their value, and the numbers that they use."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from mwpsolver.candidates.features import FEATURES
from mwpsolver.equations.tree import OPERATORS, Leaf, Node, Operation, Slot, walk
from mwpsolver.nn.equation_encoders import TreeEncoder
from mwpsolver.nn.text import Dropout, TextBatch, max_over_tokens
from mwpsolver.nn.trees.forest import Schedule

_OTHER, _QUANTITY = 0, 1


class Docket(NamedTuple):
    """A batch's candidates. An operand is a quantity, or a constant that the text implies."""

    plan: Schedule
    operand_tokens: Tensor
    """[problem, operand]: the token that it is read at."""
    operand_symbols: Tensor
    """[problem, operand]"""
    owners: Tensor
    """[candidate]: its problem."""
    uses: Tensor
    """[candidate, operand]"""
    features: Tensor
    """[candidate, feature]"""


class Judge(nn.Module):
    """An NT-LSTM over any equation or system.

    Its input table has a row for each symbol of the training templates, and then the operands.
    """

    def __init__(
        self,
        templates: Sequence[Node],
        input_size: int,
        size: int,
        dropout: float,
        value_features: bool,
        kernels: str,
    ) -> None:
        super().__init__()
        nodes = (node for template in templates for node in walk(template))
        leaves = dict.fromkeys(it for it in nodes if not isinstance(it, Operation | Slot))
        self._rows = {it: row for row, it in enumerate([*OPERATORS, *leaves], _QUANTITY + 1)}
        self.symbols = nn.Parameter(0.3 * torch.randn(len(self._rows) + 2, input_size))
        self.encoder = TreeEncoder(input_size, size, True, kernels)
        self.dropout = Dropout(dropout)
        self.relevance = nn.Linear(input_size, 1)
        self.from_root = nn.Linear(size, size)
        self.from_text = nn.Linear(input_size, size + FEATURES)
        self.score = nn.Linear(size, 1, bias=False)
        self.value_features = value_features

    def row_of(self, symbol: Leaf | str) -> int:
        return _QUANTITY if isinstance(symbol, Slot) else self._rows.get(symbol, _OTHER)

    def forward(self, states: Tensor, text: TextBatch, docket: Docket) -> Tensor:
        """[problem, token, input_size] -> logits [candidate]"""
        problems = torch.arange(len(states), device=states.device)[:, None]
        symbols = nn.functional.embedding(docket.operand_symbols, self.symbols)
        operands = self.dropout(states[problems, docket.operand_tokens]) + symbols
        roots = self.encoder(torch.cat([self.symbols, operands.flatten(0, 1)]), [docket.plan])
        summary = self.from_text(self.dropout(max_over_tokens(states, text.mask)))
        # The text says what each feature is worth: "how many buses" wants a whole number.
        context, worth = summary[docket.owners].split([self.encoder.size, FEATURES], dim=1)
        logits = self.score((self.from_root(self.dropout(roots)) + context).relu()).squeeze(1)
        logits = logits + (self.relevance(operands)[docket.owners, :, 0] * docket.uses).sum(dim=1)
        if self.value_features:
            logits = logits + (worth * docket.features).sum(dim=1)
        return logits.float()

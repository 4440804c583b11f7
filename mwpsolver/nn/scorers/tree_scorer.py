"""Scoring candidates by their tree and, if asked, by the text, their numbers and their value."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from mwpsolver.candidates.facts import Implied
from mwpsolver.candidates.features import FEATURES
from mwpsolver.candidates.roles import ROLES, UNUSED
from mwpsolver.nn.dropout import Dropout
from mwpsolver.nn.scorers.candidates import CandidateBatch, CandidatePool
from mwpsolver.nn.scorers.equation_encoders import equation_encoder
from mwpsolver.nn.scorers.symbols import SymbolTable
from mwpsolver.problems.problem import Problem


class TreeScorer(nn.Module):
    """Encodes any equation or system with `cell`: `n_ary`, `child_sum` or `sequence`.

    A leaf reads its operand's state, to which `operand_symbols` adds the vector of its symbol.
    Without `context` the score is linear in the root. With it, the root meets a summary of the
    text, each operand in use adds its relevance, `value_features` count, and with `roles` each
    operand adds how well its state fits its role, such as being subtracted. With `one_spelling`
    it reads every candidate in its standard spelling, so that `a+b` and `x-a=b` are one.
    """

    def __init__(
        self,
        symbols: Sequence[str],
        input_size: int,
        size: int,
        dropout: float,
        cell: str = "n_ary",
        operand_symbols: bool = True,
        context: bool = True,
        value_features: bool = True,
        roles: bool = False,
        one_spelling: bool = True,
        kernels: str = "auto",
    ) -> None:
        super().__init__()
        self.table = SymbolTable(symbols)
        self.symbols = nn.Parameter(0.3 * torch.randn(len(symbols), input_size))
        self.encoder = equation_encoder(cell, input_size, size, kernels)
        self.dropout = Dropout(dropout)
        size = self.encoder.size
        if context:
            self.relevance = nn.Linear(input_size, 1)
            self.from_root = nn.Linear(size, size)
            self.from_text = nn.Linear(input_size, size + FEATURES)
        self.score = nn.Linear(size, 1, bias=not context)
        self.role_scores = nn.Linear(input_size, ROLES) if roles and context else None
        self.operand_symbols, self.value_features = operand_symbols, value_features
        self.one_spelling = one_spelling

    def named_rows(self) -> dict[str, list[str]]:
        return {"symbols": self.table.names}

    def candidate_pool(self, problem: Problem, implied: Sequence[Implied]) -> CandidatePool:
        """Constants that are not among the `implied` are read from the symbols alone."""
        return CandidatePool(problem, implied, self.table, self.encoder, self.one_spelling)

    def forward(self, operands: Tensor, summary: Tensor | None, batch: CandidateBatch) -> Tensor:
        """[problem, operand, input_size] and, with `context`, [problem, input_size]
        -> logits [candidate]
        """
        operands = self.dropout(operands)
        if self.operand_symbols:
            operands = operands + nn.functional.embedding(batch.operand_symbols, self.symbols)
        roots = self.encoder(torch.cat([self.symbols, operands.flatten(0, 1)]), batch.plans)
        if summary is None:
            return (_dot(self.dropout(roots), self.score) + self.score.bias).float()
        # The text says what each feature is worth: "how many buses" wants a whole number.
        from_text = self.from_text(self.dropout(summary))[batch.owners]
        context, worth = from_text.split([self.encoder.size, FEATURES], dim=1)
        logits = self.score((self.from_root(self.dropout(roots)) + context).relu()).squeeze(1)
        relevance = self.relevance(operands)[batch.owners, :, 0]
        logits = logits + (relevance * (batch.roles != UNUSED)).sum(dim=1)
        if self.role_scores:
            logits = logits + _fit_of_roles(self.role_scores(operands), batch)
        if self.value_features:
            logits = logits + (worth * batch.features).sum(dim=1)
        return logits.float()


def _fit_of_roles(scores: Tensor, batch: CandidateBatch) -> Tensor:
    """[problem, operand, role] -> [candidate]: the sum of its operands' scores in their roles."""
    # Relative to being unused, so that padding adds nothing.
    scores = scores - scores[:, :, UNUSED, None]
    return scores[batch.owners].gather(2, batch.roles[:, :, None]).sum(dim=(1, 2))


def _dot(roots: Tensor, layer: nn.Linear) -> Tensor:
    # Not a matrix product, whose rounding depends on a row's place and would break exact ties.
    return (roots * layer.weight).sum(dim=1)

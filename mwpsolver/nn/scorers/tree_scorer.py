"""The network that gives each candidate equation a logit, and the losses that train it.

Any number of a problem's candidates may be right, because several equations can give its answer.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from mwpsolver.candidates.facts import Implied
from mwpsolver.candidates.features import FEATURES, ROLES, UNUSED
from mwpsolver.nn.layers import Dropout
from mwpsolver.nn.padding import NEVER
from mwpsolver.nn.scorers.candidate_pool import CandidateBatch, CandidatePool
from mwpsolver.nn.scorers.equation_encoders import BuildCell, SymbolTable, equation_encoder
from mwpsolver.problems.problem import Problem


class TreeScorer(nn.Module):
    """Scores candidate equations or systems by encoding their trees (Zaporojets et al.).

    A leaf reads the state that the text's encoder gave its number, and an inner node reads its
    operator's embedding. In the paper the logit is `w · root + b`. With `context` it is

        w · relu(A root + B summary) + the relevance of each operand in use

    where `summary` stands for the whole text, plus the terms of `value_features` and `roles`.

    Args:
        symbols: The names of the operators, constants and unknowns that get an embedding.
        input_size: The width of the text's states.
        size: The width of an equation's encoding, as it is passed to `build_cell`.
        dropout: The rate for the operands' states, the roots and the summary.
        build_cell: Makes a tree cell from an input size and a size.
        encoder: How the cell reads an equation: `n_ary`, `child_sum` or `sequence`.
        operand_symbols: Whether the embedding of an operand's symbol is added to its state.
        context: Whether the score also depends on the whole text and on the numbers in use.
        value_features: With `context`, whether facts about the value count, such as being whole.
        roles: With `context`, whether each operand adds how well its state fits its role, such as
            being subtracted.
        one_spelling: Whether candidates are read in their standard spelling, so that `a+b` and
            `x-a=b` are one.
    """

    def __init__(
        self,
        symbols: Sequence[str],
        input_size: int,
        size: int,
        dropout: float,
        build_cell: BuildCell,
        encoder: str = "n_ary",
        operand_symbols: bool = True,
        context: bool = True,
        value_features: bool = True,
        roles: bool = False,
        one_spelling: bool = True,
    ) -> None:
        super().__init__()
        self.table = SymbolTable(symbols)
        self.symbols = nn.Parameter(0.3 * torch.randn(len(symbols), input_size))
        self.encoder = equation_encoder(encoder, build_cell, input_size, size)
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
        """Name the rows of the embedding matrix, so that `start_from` can copy them by name."""
        return {"symbols": self.table.names}

    def candidate_pool(self, problem: Problem, implied: Sequence[Implied]) -> CandidatePool:
        """Create the pool that turns a problem's templates into candidates for this scorer.

        Args:
            problem: Its numbers are read from the text's states.
            implied: The constants that are read from the text's states too, at the words that
                imply them. Any other constant is read from its embedding alone.
        """
        return CandidatePool(problem, implied, self.table, self.encoder, self.one_spelling)

    def forward(self, operands: Tensor, summary: Tensor | None, batch: CandidateBatch) -> Tensor:
        """Score every candidate of a batch.

        Args:
            operands: [problem, operand, input_size]. The text's states at `batch.operand_tokens`.
            summary: [problem, input_size]. A vector for each whole text; None without `context`.
            batch: The candidates, from `collate_candidates`.

        Returns:
            [candidate]: the logits.
        """
        operands = self.dropout(operands)
        if self.operand_symbols:
            operands = operands + nn.functional.embedding(batch.operand_symbols, self.symbols)
        roots = self.encoder(torch.cat([self.symbols, operands.flatten(0, 1)]), batch.schedules)
        if summary is None:
            return (_row_by_row_dot(self.dropout(roots), self.score) + self.score.bias).float()
        # The text says what each feature is worth: "how many buses" wants a whole number.
        from_text = self.from_text(self.dropout(summary))[batch.owners]
        context, feature_weights = from_text.split([self.encoder.size, FEATURES], dim=1)
        logits = self.score((self.from_root(self.dropout(roots)) + context).relu()).squeeze(1)
        relevance = self.relevance(operands)[batch.owners, :, 0]
        logits = logits + (relevance * (batch.roles != UNUSED)).sum(dim=1)
        if self.role_scores:
            logits = logits + _sum_of_role_scores(self.role_scores(operands), batch)
        if self.value_features:
            logits = logits + (feature_weights * batch.features).sum(dim=1)
        return logits.float()


def _sum_of_role_scores(scores: Tensor, batch: CandidateBatch) -> Tensor:
    """Sum, for each candidate, the `scores` [problem, operand, role] of its operands' roles."""
    # Relative to being unused, so that padding adds nothing.
    scores = scores - scores[:, :, UNUSED, None]
    return scores[batch.owners].gather(2, batch.roles[:, :, None]).sum(dim=(1, 2))


def _row_by_row_dot(roots: Tensor, layer: nn.Linear) -> Tensor:
    # Not a matrix product, whose rounding depends on a row's place and would break exact ties.
    return (roots * layer.weight).sum(dim=1)


def listwise_loss(logits: Tensor, right: Tensor) -> Tensor:
    """Average `-log P(a right candidate)` over the problems, under a softmax for each problem.

    Args:
        logits: [problem, candidate], padded with `NEVER`.
        right: [problem, candidate]. A problem without a right candidate adds zero.
    """
    losses = logits.logsumexp(dim=1) - logits.masked_fill(~right, NEVER).logsumexp(dim=1)
    return torch.where(right.any(dim=1), losses, 0).mean()


def pointwise_loss(logits: Tensor, batch: CandidateBatch) -> Tensor:
    """Average the binary cross-entropy of the `logits` [candidate] over the batch's candidates."""
    return _cross_entropies(logits, batch.right).sum() / max(len(logits), 1)


def balanced_loss(logits: Tensor, batch: CandidateBatch) -> Tensor:
    """Average the binary cross-entropy of the `logits` [candidate] over the batch's problems.

    Each problem has the same weight, half on its right candidates and half on its wrong ones.
    """
    groups = 2 * batch.owners + batch.right  # a problem's wrong candidates, and its right ones
    weighted = _cross_entropies(logits, batch.right) / groups.bincount()[groups]
    return weighted.sum() / (2 * len(batch.candidates))


def _cross_entropies(logits: Tensor, right: Tensor) -> Tensor:
    targets = right.to(logits.dtype)
    return nn.functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")

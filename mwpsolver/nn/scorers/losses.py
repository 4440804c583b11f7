"""Losses over scored candidates, of which any number may be right."""

import torch
from torch import Tensor, nn

from mwpsolver.nn.padding import NEVER


def listwise_loss(logits: Tensor, right: Tensor) -> Tensor:
    """[problem, candidate]: the mean surprise at a right one. A problem without one adds zero."""
    surprise = logits.logsumexp(dim=1) - logits.masked_fill(~right, NEVER).logsumexp(dim=1)
    return torch.where(right.any(dim=1), surprise, 0).mean()


def pointwise_loss(logits: Tensor, right: Tensor) -> Tensor:
    """[candidate]: plain binary cross-entropy."""
    return _cross_entropies(logits, right).sum() / max(len(logits), 1)


def balanced_loss(logits: Tensor, right: Tensor, owners: Tensor, problems: int) -> Tensor:
    """[candidate]: each problem has an equal share, half of it on its right candidates."""
    groups = 2 * owners + right
    return (_cross_entropies(logits, right) / groups.bincount()[groups]).sum() / (2 * problems)


def _cross_entropies(logits: Tensor, right: Tensor) -> Tensor:
    targets = right.to(logits.dtype)
    return nn.functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")

"""Attention over a text's states."""

import torch
from torch import Tensor, nn


class StructuredSelfAttention(nn.Module):
    """Several weighted sums of the states (Lin et al. 2017), each called a hop."""

    def __init__(self, size: int, attention_size: int, hops: int) -> None:
        super().__init__()
        self.score = nn.Sequential(
            nn.Linear(size, attention_size, bias=False),
            nn.Tanh(),
            nn.Linear(attention_size, hops, bias=False),
        )

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """[problem, token, size] -> [problem, hop, size], and the mean redundancy ‖AAᵀ - I‖²."""
        weights = _softmax_over_tokens(self.score(states).mT, mask)
        overlap = weights @ weights.mT - torch.eye(weights.shape[1], device=states.device)
        return weights @ states, overlap.square().sum(dim=(1, 2)).mean()


class LuongAttention(nn.Module):
    """Global attention with the "general" score (Luong et al. 2015)."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.query = nn.Linear(size, size, bias=False)
        self.combine = nn.Linear(2 * size, size, bias=False)

    def forward(self, queries: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        """[problem, query, size] over [problem, token, size] -> [problem, query, size]"""
        context = _softmax_over_tokens(self.query(queries) @ states.mT, mask) @ states
        return self.combine(torch.cat([context, queries], dim=2)).tanh()


def _softmax_over_tokens(scores: Tensor, mask: Tensor) -> Tensor:
    """[problem, query, token]"""
    return scores.masked_fill(~mask[:, None], -torch.inf).softmax(dim=2)

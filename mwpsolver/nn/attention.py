"""Attention over a text's states."""

import torch
from torch import Tensor, nn


class StructuredSelfAttention(nn.Module):
    """The self-attention of Lin et al. (2017), which pools a text into several weighted sums.

    Each sum is called a hop. For states H, the weights are A = softmax(W₂ tanh(W₁ Hᵀ)), and the
    hops are A H.

    Args:
        size: The length of a state.
        attention_size: The size of the hidden layer W₁.
        hops: The number of weighted sums.
    """

    def __init__(self, size: int, attention_size: int, hops: int) -> None:
        super().__init__()
        self.score = nn.Sequential(
            nn.Linear(size, attention_size, bias=False),
            nn.Tanh(),
            nn.Linear(attention_size, hops, bias=False),
        )

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Pool each text's states.

        Args:
            states: The encoder's output [problem, token, size].
            mask: False at padding [problem, token].

        Returns:
            The hops [problem, hop, size], and the paper's penalty for hops that attend to the same
            tokens: the mean of ‖AAᵀ - I‖² over the problems.
        """
        weights = _softmax_over_tokens(self.score(states).mT, mask)
        overlap = weights @ weights.mT - torch.eye(weights.shape[1], device=states.device)
        return weights @ states, overlap.square().sum(dim=(1, 2)).mean()


class LuongAttention(nn.Module):
    """The global attention of Luong et al. (2015), with their "general" score.

    For a query q and states H, the context is c = softmax(H W q)ᵀ H, and the output tanh(U [c; q]).

    Args:
        size: The length of a query, of a state and of an output.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.query = nn.Linear(size, size, bias=False)
        self.combine = nn.Linear(2 * size, size, bias=False)

    def forward(self, queries: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        """Let each query attend to the states of its problem.

        Args:
            queries: The vectors that attend [problem, query, size].
            states: The vectors that they attend to [problem, token, size].
            mask: True at the tokens that may be attended to [problem, token].

        Returns:
            An output for each query [problem, query, size].
        """
        context = _softmax_over_tokens(self.query(queries) @ states.mT, mask) @ states
        return self.combine(torch.cat([context, queries], dim=2)).tanh()


def _softmax_over_tokens(scores: Tensor, mask: Tensor) -> Tensor:
    """Normalise scores [problem, query, token] over the tokens where the mask is true."""
    return scores.masked_fill(~mask[:, None], -torch.inf).softmax(dim=2)

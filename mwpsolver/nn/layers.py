"""Small layers that the encoders, decoders and models share: dropout, attention and convolution."""

import math

import torch
from torch import Tensor, nn

_MAX_POSITIONS = 128


class Dropout(nn.Dropout):
    """A replacement for `nn.Dropout` that draws its mask twice as fast on a CPU."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p:
            return input
        return input * torch.rand_like(input).ge_(self.p).div_(1 - self.p)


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


class GatedConvolution(nn.Module):
    """A convolution with gated linear units (Gehring et al. 2017), as a residual block.

        output = LayerNorm(x + A * sigmoid(B)), where [A; B] = Convolution(Dropout(x))

    Args:
        size: The length of an input and of an output vector.
        width: How many neighbouring steps a filter sees.
        dropout: The dropout probability of the convolution's inputs.
    """

    def __init__(self, size: int, width: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.dropout = Dropout(dropout)
        self.filters = nn.Linear(width * size, 2 * size)
        self.norm = nn.LayerNorm(size)

    def forward(self, padded: Tensor, residual: Tensor) -> Tensor:
        """Apply the block, and return its outputs [row, step, size].

        Args:
            padded: The inputs with `width - 1` steps of padding [row, step + width - 1, size]. An
                encoder pads both ends, and a decoder only the start, so that it cannot see ahead.
            residual: The same inputs without the padding [row, step, size].
        """
        padded, steps = self.dropout(padded), residual.shape[1]
        windows = torch.cat([padded[:, i : i + steps] for i in range(self.width)], dim=2)
        return self.norm(residual + nn.functional.glu(self.filters(windows)))


class Positions(nn.Embedding):
    """Learned position embeddings of length `size`. Steps from the 128th on share one."""

    def __init__(self, size: int) -> None:
        super().__init__(_MAX_POSITIONS, size)
        nn.init.normal_(self.weight, std=1 / math.sqrt(size))

    def add_to(self, inputs: Tensor, first_step: int = 0) -> Tensor:
        """Add its position to each of the inputs [row, step, size], counting from `first_step`."""
        steps = torch.arange(first_step, first_step + inputs.shape[1], device=inputs.device)
        return inputs + self(steps.clamp(max=_MAX_POSITIONS - 1))

"""The layers that the convolutional encoder and decoder share (Gehring et al. 2017)."""

import math

import torch
from torch import Tensor, nn

from mwpsolver.nn.dropout import Dropout

_MAX_POSITIONS = 128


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

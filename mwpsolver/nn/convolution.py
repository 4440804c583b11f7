"""The layers that the convolutional encoder and decoder share (Gehring et al. 2017)."""

import math

import torch
from torch import Tensor, nn

from mwpsolver.nn.dropout import Dropout

_POSITIONS = 128


class GatedConvolution(nn.Module):
    """A residual convolution with gated linear units."""

    def __init__(self, size: int, width: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.dropout = Dropout(dropout)
        self.filters = nn.Linear(width * size, 2 * size)
        self.norm = nn.LayerNorm(size)

    def forward(self, padded: Tensor, residual: Tensor) -> Tensor:
        """[row, step + width - 1, size] and [row, step, size] -> [row, step, size]"""
        padded, steps = self.dropout(padded), residual.shape[1]
        windows = torch.cat([padded[:, at : at + steps] for at in range(self.width)], dim=2)
        return self.norm(residual + nn.functional.glu(self.filters(windows)))


class Positions(nn.Embedding):
    def __init__(self, size: int) -> None:
        super().__init__(_POSITIONS, size)
        nn.init.normal_(self.weight, std=1 / math.sqrt(size))

    def add_to(self, inputs: Tensor, first_step: int = 0) -> Tensor:
        steps = torch.arange(first_step, first_step + inputs.shape[1], device=inputs.device)
        return inputs + self(steps.clamp(max=_POSITIONS - 1))

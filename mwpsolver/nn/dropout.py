"""Dropout that is cheap on a CPU."""

import torch
from torch import Tensor, nn


class Dropout(nn.Dropout):
    """A replacement for `nn.Dropout` that draws its mask twice as fast on a CPU."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or not self.p:
            return input
        return input * torch.rand_like(input).ge_(self.p).div_(1 - self.p)

"""The encoders and decoders of the generators.

A decoder reads any number of steps from a state, so one method serves teacher forcing and search.
"""

import math

import torch
from torch import Tensor, nn

from mwpsolver.nn.text import Dropout, TextBatch

_POSITIONS = 128
_FEW_ROWS = 32


class LstmDecoder(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(size, size, batch_first=True)

    def start(self, summary: Tensor) -> Tensor:
        """[row, size] -> the state [row, 2, size]"""
        return torch.stack([summary, torch.zeros_like(summary)], dim=1)

    def forward(self, inputs: Tensor, state: Tensor, first_step: int) -> tuple[Tensor, Tensor]:
        """[row, step, size] -> the same, and the next state"""
        if inputs.shape[1] == 1 and len(inputs) <= _FEW_ROWS:
            # The fused kernel repacks its weights in each call, which costs more than such a step.
            hidden, cell = torch.lstm_cell(inputs[:, 0], state.unbind(1), *self.lstm.parameters())
            return hidden[:, None], torch.stack([hidden, cell], dim=1)
        outputs, last = self.lstm(inputs, state.transpose(0, 1).contiguous().chunk(2))
        return outputs, torch.cat(last).transpose(0, 1)


class GatedConvolution(nn.Module):
    """A residual convolution with gated linear units (Gehring et al. 2017)."""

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


class ConvEncoder(nn.Module):
    def __init__(self, input_size: int, size: int, layers: int, width: int, dropout: float) -> None:
        super().__init__()
        self.project = nn.Linear(input_size, size)
        self.positions = Positions(size)
        self.layers = nn.ModuleList(GatedConvolution(size, width, dropout) for _ in range(layers))
        self.padding = (0, 0, (width - 1) // 2, width // 2)

    def forward(self, inputs: Tensor, batch: TextBatch) -> Tensor:
        """[problem, token, input_size] -> [problem, token, size]"""
        states = self.positions.add_to(self.project(inputs))
        for layer in self.layers:
            states = layer(nn.functional.pad(states * batch.mask[..., None], self.padding), states)
        return states


class ConvDecoder(nn.Module):
    """Causal convolutions. The state is each layer's last inputs, and the text's summary."""

    def __init__(self, size: int, layers: int, width: int, dropout: float) -> None:
        super().__init__()
        self.positions = Positions(size)
        self.layers = nn.ModuleList(GatedConvolution(size, width, dropout) for _ in range(layers))
        self.remembered = width - 1

    def start(self, summary: Tensor) -> Tensor:
        """[row, size] -> the state [row, 1 + layer * (width - 1), size]"""
        return nn.functional.pad(summary[:, None], (0, 0, 0, len(self.layers) * self.remembered))

    def forward(self, inputs: Tensor, state: Tensor, first_step: int) -> tuple[Tensor, Tensor]:
        """[row, step, size] -> the same, and the next state"""
        summary, *pasts = state.split([1, *[self.remembered] * len(self.layers)], dim=1)
        outputs, kept = self.positions.add_to(inputs, first_step) + summary, [summary]
        for layer, past in zip(self.layers, pasts, strict=True):
            padded = torch.cat([past, outputs], dim=1)
            kept.append(padded[:, outputs.shape[1] :])
            outputs = layer(padded, outputs)
        return outputs, torch.cat(kept, dim=1)

"""What carries a sequence decoder from one symbol to the next.

A cell reads any number of steps from a state, so one method serves teacher forcing and search.
"""

import torch
from torch import Tensor, nn

from mwpsolver.nn.convolution import GatedConvolution, Positions

_FEW_ROWS = 32


class LstmCell(nn.Module):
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


class ConvCell(nn.Module):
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

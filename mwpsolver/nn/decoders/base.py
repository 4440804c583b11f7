"""What every decoder provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from mwpsolver.equations.tree import Node
from mwpsolver.nn.encoders.text import TextBatch
from mwpsolver.nn.padding import pad

NO_TARGET = -1


class Decoder(nn.Module, ABC):
    """Works on an encoder's states [problem, token, size]."""

    steps_per_equation = 4
    """Roughly. The loss is a mean over steps, and this weighs it against one over equations."""

    @abstractmethod
    def target(self, template: Node) -> list[int] | None:
        """The outputs that give this template, if any do."""

    @abstractmethod
    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """For the targets [problem, step] of `collate_targets`."""

    @abstractmethod
    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        """Each problem's best equations, with their probabilities."""


def collate_targets(targets: Sequence[Sequence[int]]) -> Tensor:
    """-> [problem, step], padded with `NO_TARGET`"""
    return torch.from_numpy(pad([np.array(target, np.int64) for target in targets], NO_TARGET))


def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """The mean over the [...] targets that exist, of logits [..., class]; zero if none does."""
    total = nn.functional.cross_entropy(
        logits.flatten(0, -2), targets.flatten(), ignore_index=NO_TARGET, reduction="sum"
    )
    return total / (targets != NO_TARGET).sum().clamp(min=1)

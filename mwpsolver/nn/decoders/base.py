"""The base class of all decoders, and the targets and the loss that they share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from mwpsolver.equations.tree import Node
from mwpsolver.nn.padding import pad
from mwpsolver.nn.text_input import TextBatch

NO_TARGET = -1
"""The value that pads a batch of targets, and that a loss must ignore."""


class Decoder(nn.Module, ABC):
    """A module that writes templates from the states that an `Encoder` gave a text.

    A template is an equation tree in which the slot `#k` stands for the problem's quantity k, as
    in `x=#0-#1`. A subclass implements three methods: `target` spells a gold template as integers
    of its own choice, `loss` trains on a batch of those, and `beams` predicts. This one chooses
    among the training templates by the state of the first token:

        class ChoosingDecoder(Decoder):
            def __init__(self, templates, size):
                super().__init__()
                self.templates, self.output = list(templates), nn.Linear(size, len(templates))

            def target(self, template):
                return [self.templates.index(template)] if template in self.templates else None

            def loss(self, states, text, targets):
                logits, gold = self.output(states[:, 0]), targets[:, 0]
                total = nn.functional.cross_entropy(logits, gold, ignore_index=-1, reduction="sum")
                return total / (gold >= 0).sum().clamp(min=1)

            def beams(self, states, text, width):
                rows = self.output(states[:, 0]).softmax(dim=1).tolist()
                beams = [zip(self.templates, row) for row in rows]
                return [sorted(beam, key=lambda pair: -pair[1])[:width] for beam in beams]

    To use it, assign it to `self.decoder` in the `build_layers` of a `Generator`, where
    `self.templates.templates` holds the training templates.

    A decoder may also have a method `named_rows()`, which maps the name of a weight to a name for
    each of its rows. `init_from` then copies the rows that two models have in common.

    Attributes:
        steps_per_equation: Roughly how many steps an equation takes. `propose_rank` multiplies the
            loss, a mean over steps, by it before adding it to a loss that is a mean over problems.
    """

    steps_per_equation = 4

    @abstractmethod
    def target(self, template: Node) -> list[int] | None:
        """Spell a template as the outputs that this decoder must give to write it.

        Returns:
            Integers from 0, or None if the decoder cannot write the template.
        """

    @abstractmethod
    def loss(self, states: Tensor, text: TextBatch, targets: Tensor) -> Tensor:
        """Compute the training loss, usually the mean negative log-likelihood of a step.

        Args:
            states: The encoder's output [problem, token, size].
            text: The batch that was encoded, for its mask and the positions of its quantities.
            targets: What `target` returned for each problem [problem, step], padded with -1. The
                row of a problem without a target is all -1, and so may every row be.

        Returns:
            A scalar, which is zero if no problem has a target.
        """

    @abstractmethod
    def beams(self, states: Tensor, text: TextBatch, width: int) -> list[list[tuple[Node, float]]]:
        """Search for each problem's most probable templates.

        Args:
            states: The encoder's output [problem, token, size].
            text: The batch that was encoded, for its mask and the positions of its quantities.
            width: The size of the beam, which is the most templates to return for a problem.

        Returns:
            For each problem, pairs of a template and its probability (not the logarithm), best
            first. The list may be empty. A template that has no answer for the problem, as when it
            names a slot that the problem lacks, is passed over later.
        """


def collate_targets(targets: Sequence[Sequence[int]]) -> Tensor:
    """Join the targets of several problems into [problem, step], padded with `NO_TARGET`."""
    return torch.from_numpy(pad([np.array(target, np.int64) for target in targets], NO_TARGET))


def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """Compute the mean cross-entropy over the targets that are not padding, or zero if all are.

    Args:
        logits: A score for each class [..., class].
        targets: The right classes [...], or `NO_TARGET`.
    """
    total = nn.functional.cross_entropy(
        logits.flatten(0, -2), targets.flatten(), ignore_index=NO_TARGET, reduction="sum"
    )
    return total / (targets != NO_TARGET).sum().clamp(min=1)

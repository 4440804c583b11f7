"""The base class of all token embeddings."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.problems.problem import Problem

Tables = dict[str, Any]
"""What `survey` gathers from the training data, as plain values and tensors for a checkpoint."""


class Embeddings(nn.Module, ABC):
    """A module that gives each token of a problem a vector.

    It is made in two steps, so that a checkpoint can rebuild it without the training data: `survey`
    gathers tables such as a vocabulary, and `build` creates the layers from them. It is used in two
    steps too: `featurize` runs once for each problem, and `forward` on each batch.

    Attributes:
        size: The length of a token's vector. It is known after `build`.
    """

    size: int

    @abstractmethod
    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather from the training problems what the layers depend on, such as a vocabulary."""

    @abstractmethod
    def build(self, tables: Tables) -> None:
        """Create the layers from the tables that `survey` returned, and set `size`."""

    @abstractmethod
    def featurize(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        """Compute for each problem an array [token, ...] of features, such as word ids."""

    @abstractmethod
    def forward(self, tokens: Tensor) -> Tensor:
        """Turn zero-padded features [problem, token, ...] into vectors [problem, token, size]."""

    def check(self, problem: Problem) -> None:
        """Raise `ProblemError` if the problem cannot be embedded, as when its text is too long.

        This works before `build` too.
        """

    def use_int8(self) -> bool:
        """Switch the pretrained encoder to 8-bit integers, for faster solving on the CPU.

        Returns:
            Whether these embeddings have such an encoder.

        Raises:
            ConfigError: If they have one, but its device, processor or layers rule out int8.
        """
        return False

    def rate_scales(self) -> dict[Tensor, float]:
        """Map each weight that has its own learning rate to that rate divided by the model's."""
        return {}

    def pretrain(self, train: Sequence[Problem]) -> None:
        """Fit the vectors to the training text, for a model that takes no gradient steps.

        Pretrained embeddings stay as they are.
        """

    def warm_start(self, train: Sequence[Problem]) -> None:
        """Use the training text to give trainable vectors a better start than a random one.

        Pretrained embeddings stay as they are.
        """

"""What every kind of embeddings provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.problems.problem import Problem

Tables = dict[str, Any]
"""Plain values and tensors, which a checkpoint can hold."""


class Embeddings(nn.Module, ABC):
    """Made in two steps, so that a checkpoint can rebuild them without the training data."""

    size: int

    @abstractmethod
    def survey(self, train: Sequence[Problem]) -> Tables:
        """Gather what the layers depend on, such as a vocabulary."""

    @abstractmethod
    def build(self, tables: Tables) -> None:
        """Create the layers, and set `size`."""

    @abstractmethod
    def featurize(self, problems: Sequence[Problem]) -> list[NDArray[np.generic]]:
        """For each problem an array [token, ...], computed once and then batched."""

    @abstractmethod
    def forward(self, tokens: Tensor) -> Tensor:
        """[problem, token, ...] -> [problem, token, size]"""

    def check(self, problem: Problem) -> None:
        """Raise `ProblemError` for a text that cannot be taken. It works before `build`."""

    def use_int8(self) -> bool:
        """Solve with the encoder in 8-bit integers from now on. False if there is none."""
        return False

    def rate_scales(self) -> dict[Tensor, float]:
        """The weights that learn at another multiple of the learning rate than 1."""
        return {}

    def pretrain(self, train: Sequence[Problem]) -> None:
        """Make the vectors meaningful for a model that will not train them."""

    def warm_start(self, train: Sequence[Problem]) -> None:
        """Give vectors that are to be trained a better start than chance. Pretrained ones stay."""

"""What is common to everything that is trained: batches, loss and optimizer."""

import random
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import torch
from pytorch_lightning import LightningModule
from torch import Tensor

from mwpsolver.data.batching import to_device
from mwpsolver.errors import ConfigError
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.problems.problem import Problem

Example = TypeVar("Example")
Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Optimization:
    learning_rate: float
    batch_size: int
    algorithm: str = "adam"
    schedule: str = "linear"
    """`constant`; `linear`, falling towards zero; or `plateau`, halved when validation stalls."""
    weight_decay: float = 0.0

    def __post_init__(self) -> None:
        if self.algorithm not in ("adam", "sgd"):
            raise ConfigError(f"the optimizer must be adam or sgd, not {self.algorithm!r}")
        if self.schedule not in ("constant", "linear", "plateau"):
            raise ConfigError(
                f"the schedule must be constant, linear or plateau: {self.schedule!r}"
            )
        if self.learning_rate <= 0 or self.batch_size < 1:
            raise ConfigError("the learning rate and the batch size must be above zero")


class Learner(LightningModule, ABC, Generic[Example, Batch]):
    optimization: Optimization | None = None
    """None for a model that takes no gradient steps."""

    @abstractmethod
    def encode(self, problems: Sequence[Problem]) -> Sequence[Example]:
        """Do once what need not be done in each epoch. Labels, if any, become the targets."""

    @abstractmethod
    def collate(self, examples: Sequence[Example]) -> Batch: ...

    def plan(self, examples: Sequence[Example], rng: random.Random) -> Sequence[Sequence[Example]]:
        """The batches of one epoch."""
        raise NotImplementedError

    def loss(self, batch: Batch) -> Tensor:
        raise NotImplementedError

    def training_step(self, batch: Batch) -> Tensor:
        return self.loss(batch)

    def configure_optimizers(self) -> torch.optim.Optimizer:
        assert self.optimization is not None
        scales: dict[Tensor, float] = {}
        for part in self.modules():
            scales |= part.rate_scales() if isinstance(part, Embeddings) else {}
        groups = defaultdict(list)
        for weight in self.parameters():
            if weight.requires_grad:
                groups[scales.get(weight, 1.0)].append(weight)
        return {"adam": torch.optim.AdamW, "sgd": torch.optim.SGD}[self.optimization.algorithm](
            [{"params": weights, "rate_scale": scale} for scale, weights in groups.items()],
            lr=self.optimization.learning_rate,
            weight_decay=self.optimization.weight_decay,
            fused=True,
        )

    def transfer_batch_to_device(
        self, batch: Any, device: torch.device, dataloader_idx: int
    ) -> Any:
        return batch if device.type == "cpu" else to_device(batch, device)

    def infer_batch(self, problems: Sequence[Problem]) -> Batch:
        """A batch of the texts alone, on this model's device."""
        examples = self.encode([problem.without_labels() for problem in problems])
        return self.transfer_batch_to_device(self.collate(examples), self.device, 0)

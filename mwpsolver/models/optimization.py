"""The optimizer and the schedule of its rate."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import LRScheduler

from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.support.errors import ConfigError

_ALGORITHMS = {"adam": torch.optim.AdamW, "sgd": torch.optim.SGD}


@dataclass(frozen=True)
class Optimization:
    learning_rate: float = 1e-3
    batch_size: int = 32
    algorithm: str = "adam"
    """`adam` is AdamW: its `weight_decay` is decoupled from the gradient."""
    schedule: str = "linear"
    """`constant`; `linear`, falling with each epoch; `plateau`, halved when validation stalls."""
    weight_decay: float = 0.0
    warmup: float = 0.0
    """The share of all steps over which the rate rises from zero."""

    def __post_init__(self) -> None:
        if self.algorithm not in _ALGORITHMS:
            raise ConfigError(f"the optimizer must be adam or sgd, not {self.algorithm!r}")
        if self.schedule not in ("constant", "linear", "plateau"):
            raise ConfigError(
                f"the schedule must be constant, linear or plateau: {self.schedule!r}"
            )
        if self.learning_rate <= 0 or self.batch_size < 1:
            raise ConfigError("the learning rate and the batch size must be above zero")

    def optimizer(self, model: nn.Module, fused: bool = True) -> torch.optim.Optimizer:
        scales: dict[Tensor, float] = {}
        for part in model.modules():
            scales |= part.rate_scales() if isinstance(part, Embeddings) else {}
        by_scale = defaultdict(list)
        for weight in model.parameters():
            if weight.requires_grad:
                by_scale[scales.get(weight, 1.0)].append(weight)
        groups = [
            {"params": weights, "lr": self.learning_rate * scale}
            for scale, weights in by_scale.items()
        ]
        return _ALGORITHMS[self.algorithm](groups, weight_decay=self.weight_decay, fused=fused)


class RateSchedule(LRScheduler):
    """Stepped after each batch. Torch's plateau scheduler would not do: it compares with the best
    loss and not the last, and Lightning steps it after the checkpoint that a run resumes from.
    """

    def __init__(
        self, optimizer: torch.optim.Optimizer, settings: Optimization, steps: int, epochs: int
    ) -> None:
        self.schedule, self.warmup_steps = settings.schedule, settings.warmup * steps
        self.steps, self.epochs = steps, epochs
        self.halvings, self.last_loss = 0, math.inf
        super().__init__(optimizer)

    def get_lr(self) -> list[float | Tensor]:
        step = self.last_epoch  # torch's name for the number of calls
        factor = 0.5**self.halvings
        if self.schedule == "linear":
            factor = max(0, 1 - step * self.epochs // self.steps / self.epochs)
        if step + 1 < self.warmup_steps:
            factor *= (step + 1) / self.warmup_steps
        return [rate * factor for rate in self.base_lrs]

    def observe(self, validation_loss: float) -> None:
        if self.schedule == "plateau":
            self.halvings += validation_loss >= self.last_loss
            self.last_loss = validation_loss
            for group, rate in zip(self.optimizer.param_groups, self.get_lr(), strict=True):
                group["lr"] = rate

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """The length stays this trainer's, which may go on for more epochs."""
        lengths = {"steps": self.steps, "epochs": self.epochs}
        super().load_state_dict(state_dict | lengths)

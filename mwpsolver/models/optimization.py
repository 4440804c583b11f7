"""The optimizer, the schedule of its learning rate, and the check for divergence."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import LRScheduler

from mwpsolver.models.muon import Muon
from mwpsolver.nn.embeddings.base import Embeddings
from mwpsolver.support.errors import ConfigError, RunError
from mwpsolver.support.ranges import NonNegative, PositiveCount, Share

_ALGORITHMS = {"adam": torch.optim.AdamW, "muon": Muon, "sgd": torch.optim.SGD}


@dataclass(frozen=True)
class Optimization:
    """The settings under `model.optimization`.

    Args:
        learning_rate: The highest rate of the schedule.
        batch_size: The number of problems in a batch or, for a `Ranker`, of candidates.
        algorithm: `sgd`; `adam`, which is AdamW; or `muon`, for which see `Muon`.
        schedule: `constant`; `linear`, which lowers the rate after each epoch; or `plateau`, which
            halves it whenever the validation loss has not fallen.
        weight_decay: As in PyTorch. Except with `sgd`, it is decoupled from the gradient.
        warmup: The share of all steps over which the rate rises from zero.
    """

    learning_rate: NonNegative = 1e-3
    batch_size: PositiveCount = 32
    algorithm: str = "adam"
    schedule: str = "linear"
    weight_decay: NonNegative = 0.0
    warmup: Share = 0.0

    def __post_init__(self) -> None:
        if self.algorithm not in _ALGORITHMS:
            raise ConfigError(f"the optimizer must be adam, muon or sgd, not {self.algorithm!r}")
        if self.schedule not in ("constant", "linear", "plateau"):
            raise ConfigError(
                f"the schedule must be constant, linear or plateau: {self.schedule!r}"
            )
        if self.learning_rate <= 0 or self.batch_size < 1:
            raise ConfigError("the learning rate and the batch size must be above zero")

    def optimizer(self, model: nn.Module, fused: bool = True) -> torch.optim.Optimizer:
        """Create the optimizer.

        Args:
            model: Its trainable weights are optimized. Embeddings may ask for a rate of their own.
            fused: Whether to use PyTorch's fused kernels, which are faster.
        """
        scales: dict[Tensor, float] = {}
        for part in model.modules():
            if isinstance(part, Embeddings):
                scales |= part.rate_scales()
        by_scale = defaultdict(list)
        for weight in model.parameters():
            if weight.requires_grad:
                by_scale[scales.get(weight, 1.0)].append(weight)
        groups = [
            {"params": weights, "lr": self.learning_rate * scale}
            for scale, weights in by_scale.items()
        ]
        fused &= self.algorithm != "muon"  # a fused step is trusted to unscale float16 gradients
        return _ALGORITHMS[self.algorithm](groups, weight_decay=self.weight_decay, fused=fused)


class RateSchedule(LRScheduler):
    """Sets the learning rate after each batch, by the settings' `schedule` and `warmup`.

    Torch's plateau scheduler would not do: it compares with the best loss and not the last, and
    Lightning steps it after the checkpoint that a run resumes from.

    Args:
        optimizer: The optimizer. Its present rates are taken as the schedule's highest.
        settings: Says which schedule to follow.
        steps: The number of optimizer steps in the whole of training.
        epochs: In how many equal drops the `linear` schedule reaches zero.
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
            epoch = step * self.epochs // self.steps
            factor = max(0, 1 - epoch / self.epochs)
        if step + 1 < self.warmup_steps:
            factor *= (step + 1) / self.warmup_steps
        return [rate * factor for rate in self.base_lrs]

    def observe(self, validation_loss: float) -> None:
        """Under `plateau`, halve the rate unless this validation loss is below the last one."""
        if self.schedule == "plateau":
            if validation_loss >= self.last_loss:
                self.halvings += 1
            self.last_loss = validation_loss
            for group, rate in zip(self.optimizer.param_groups, self.get_lr(), strict=True):
                group["lr"] = rate

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Restore the schedule but keep its present length, since a resumed run may be longer."""
        lengths = {"steps": self.steps, "epochs": self.epochs}
        super().load_state_dict(state_dict | lengths)


def checked_finite(outputs: Tensor) -> Tensor:
    """Return a network's outputs, or raise `RunError` if training has made them NaN or infinite.

    Checking the weights is not enough: they can be finite, yet so large that the outputs overflow.
    """
    if not outputs.isfinite().all():
        raise RunError("training diverged: lower model.optimization.learning_rate")
    return outputs

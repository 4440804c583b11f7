"""The callbacks of every run: seeding, the best weights, saving, and the progress bar."""

import copy
import math
import time
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import Checkpoint
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from mwpsolver.support.storage import digest


class SeedEachEpoch(Callback):
    """Dropout then depends on seed and epoch alone, and a resumed run needs no generator state."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def on_train_epoch_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        torch.manual_seed(
            int(digest(self.seed, trainer.current_epoch, trainer.global_rank)[:8], 16)
        )


class KeepBest(Callback):
    """Ends training with the weights of the best validation accuracy; of equals, the later."""

    def __init__(self) -> None:
        self.accuracy = -math.inf
        self.weights: dict[str, Any] = {}

    def on_validation_batch_start(
        self,
        trainer: Trainer,
        pl_module: LightningModule,
        batch: Any,
        batch_idx: int,
        dataloader_idx: int = 0,
    ) -> None:
        if batch_idx == 0:  # now, because weight averaging swaps its own in only for this while
            weights = {name: weight.detach() for name, weight in pl_module.named_parameters()}
            self.validated = copy.deepcopy(weights)

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        accuracy = float(trainer.callback_metrics["valid/answer_accuracy"])
        if accuracy >= self.accuracy and not trainer.sanity_checking:
            self.accuracy, self.weights = accuracy, self.validated

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        pl_module.load_state_dict(self.weights, strict=False)

    def state_dict(self) -> dict[str, Any]:
        return {"accuracy": self.accuracy, "weights": self.weights}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)


class SaveProgress(Checkpoint):
    """Saves after the first epoch, and after any epoch that ends `seconds` past the last save."""

    def __init__(self, path: Path, seconds: float) -> None:
        self.path, self.seconds, self.saved_at = path, seconds, -math.inf

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        due = trainer.strategy.broadcast(time.monotonic() - self.saved_at >= self.seconds)
        if due and trainer.current_epoch + 1 != trainer.max_epochs and not trainer.should_stop:
            trainer.save_checkpoint(self.path, weights_only=False)
            self.saved_at = time.monotonic()


class EpochProgress(Callback):
    """One bar for the whole of training, at almost no cost per step."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.bar: Progress | None = None

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if trainer.is_global_zero:
            time_left = TimeRemainingColumn(elapsed_when_finished=True)
            columns = TextColumn(self.title), BarColumn(), time_left, "{task.fields[status]}"
            self.bar = Progress(*columns, console=Console(stderr=True), refresh_per_second=2)
            self.task = self.bar.add_task("", total=trainer.max_epochs, status="")
            self.bar.start()

    def on_train_batch_end(
        self, trainer: Trainer, pl_module: LightningModule, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        if self.bar and batch_idx % 16 == 0:
            done = trainer.current_epoch + batch_idx / trainer.num_training_batches
            self.bar.update(self.task, completed=done)

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        logged = trainer.callback_metrics  # in every process, since reading them synchronises
        if self.bar:
            status = f"epoch {trainer.current_epoch + 1}/{trainer.max_epochs}"
            if "train/loss" in logged:
                status += f"  loss {float(logged['train/loss']):.3f}"
            if "valid/answer_accuracy" in logged:
                status += f"  validation {float(logged['valid/answer_accuracy']):.1%}"
            self.bar.update(self.task, completed=trainer.current_epoch + 1, status=status)

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.bar:
            self.bar.stop()
            self.bar = None

    def on_exception(self, trainer: Trainer, pl_module: LightningModule, _: BaseException) -> None:
        self.on_train_end(trainer, pl_module)

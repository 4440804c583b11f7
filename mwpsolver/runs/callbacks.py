"""What happens around each epoch: seeding, the learning rate, the best weights, saving."""

import copy
import math
import time
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import Checkpoint
from pytorch_lightning.plugins import TorchCheckpointIO
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from mwpsolver.models.learner import Optimization
from mwpsolver.runs.checkpoint import read_tensors, write_tensors
from mwpsolver.storage import digest


class SeedEachEpoch(Callback):
    """Dropout then depends on seed and epoch alone, and a resumed run needs no generator state."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def on_train_epoch_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        torch.manual_seed(
            int(digest(self.seed, trainer.current_epoch, trainer.global_rank)[:8], 16)
        )


class LearningRate(Callback):
    def __init__(self, optimization: Optimization) -> None:
        self.optimization = optimization
        self.halvings, self.last_loss = 0, math.inf

    def on_train_epoch_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        factor = 0.5**self.halvings
        if self.optimization.schedule == "linear":
            factor = 1 - trainer.current_epoch / (trainer.max_epochs or 1)
        for group in trainer.optimizers[0].param_groups:
            group["lr"] = self.optimization.learning_rate * factor * group.get("rate_scale", 1)

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.optimization.schedule == "plateau":
            loss = float(trainer.callback_metrics["valid/loss"])  # the log of the perplexity
            self.halvings, self.last_loss = self.halvings + (loss >= self.last_loss), loss

    def state_dict(self) -> dict[str, Any]:
        return {"halvings": self.halvings, "last_loss": self.last_loss}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)


class KeepBest(Callback):
    """Ends training with the weights of the best validation accuracy; of equals, the later."""

    def __init__(self) -> None:
        self.accuracy = -math.inf
        self.weights: dict[str, Any] = {}

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        accuracy = float(trainer.callback_metrics["valid/answer_accuracy"])
        if accuracy >= self.accuracy:
            weights = {name: weight.detach() for name, weight in pl_module.named_parameters()}
            self.accuracy, self.weights = accuracy, copy.deepcopy(weights)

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
        if due and trainer.current_epoch + 1 != trainer.max_epochs:
            trainer.save_checkpoint(self.path, weights_only=False)
            self.saved_at = time.monotonic()


class SafeCheckpointIO(TorchCheckpointIO):
    """Writes atomically, and reads without unpickling code."""

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, *_: Any, **__: Any) -> None:
        write_tensors(checkpoint, Path(path))

    def load_checkpoint(self, path: Any, *_: Any, **__: Any) -> dict[str, Any]:
        return read_tensors(Path(path))


class Monitor(Callback):
    """Logs each epoch's mean loss and shows the progress bar, at almost no cost per step."""

    def __init__(self, title: str, show: bool) -> None:
        self.title, self.show = title, show
        self.losses: list[torch.Tensor] = []
        self.bar: Progress | None = None

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.show and trainer.is_global_zero:
            columns = (
                TextColumn(self.title),
                BarColumn(),
                TimeRemainingColumn(elapsed_when_finished=True),
            )
            status = TextColumn("{task.fields[status]}")
            self.bar = Progress(
                *columns, status, console=Console(stderr=True), refresh_per_second=2
            )
            self.task = self.bar.add_task("", total=trainer.max_epochs, status="")
            self.bar.start()

    def on_train_batch_end(
        self, trainer: Trainer, pl_module: LightningModule, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        self.losses.append(outputs["loss"])
        if self.bar and batch_idx % 16 == 0:
            done = trainer.current_epoch + batch_idx / trainer.num_training_batches
            self.bar.update(self.task, completed=done)

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        epoch, loss = trainer.current_epoch + 1, float(torch.stack(self.losses).mean())
        self.losses.clear()
        for logger in trainer.loggers:
            logger.log_metrics({"epoch": epoch - 1, "train/loss": loss}, trainer.global_step)
            logger.save()
        if self.bar:
            status = f"epoch {epoch}/{trainer.max_epochs}  loss {loss:.3f}"
            if (accuracy := trainer.callback_metrics.get("valid/answer_accuracy")) is not None:
                status += f"  validation {float(accuracy):.1%}"
            self.bar.update(self.task, completed=epoch, status=status)

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.bar:
            self.bar.stop()
            self.bar = None

    def on_exception(self, trainer: Trainer, pl_module: LightningModule, _: BaseException) -> None:
        self.on_train_end(trainer, pl_module)

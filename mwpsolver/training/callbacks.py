"""The callbacks of every run: seeding, keeping the best weights, saving, and the progress bar."""

import copy
import math
import time
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.callbacks import Checkpoint, RichProgressBar

from mwpsolver.metrics import AnswerAccuracy
from mwpsolver.support.storage import digest


class SeedEachEpoch(Callback):
    """Seeds torch at the start of each epoch, from `seed`, the epoch and the process's rank.

    Dropout then depends on those alone, so a resumed run needs no saved generator state.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def on_train_epoch_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        torch.manual_seed(
            int(digest(self.seed, trainer.current_epoch, trainer.global_rank)[:8], 16)
        )


class KeepBest(Callback):
    """Ends training with the weights that had the best validation accuracy. The later wins a tie.

    The final weights always compete, even if training has ended between two validations.
    """

    def __init__(self) -> None:
        self.accuracy = -math.inf
        self.weights: dict[str, Any] = {}
        self.validated_step = -1

    def on_validation_epoch_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        """Copy the weights now: weight averaging swaps its own in only while validation runs."""
        weights = {name: weight.detach() for name, weight in pl_module.named_parameters()}
        self.validated = copy.deepcopy(weights)

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        """Keep the weights that were just validated, unless earlier ones were better."""
        if trainer.sanity_checking:
            return
        accuracy = float(trainer.callback_metrics["valid/answer_accuracy"])
        self.validated_step = trainer.global_step
        if accuracy >= self.accuracy:
            self.accuracy, self.weights = accuracy, self.validated

    def on_train_end(self, trainer: Trainer, pl_module: Any) -> None:
        """Validate the final weights if nobody has, and go back to the best if they are worse."""
        if self.weights and trainer.global_step != self.validated_step:
            valid = pl_module.validation_part
            solutions = pl_module.solve_problems(valid, top_k=1)
            accuracy = float(AnswerAccuracy(sync_on_compute=False)(solutions, valid))
            scores = {"valid/answer_accuracy": accuracy, "epoch": trainer.current_epoch - 1}
            for logger in trainer.loggers:
                logger.log_metrics(scores, step=trainer.global_step)
            if accuracy >= self.accuracy:
                return
        pl_module.load_state_dict(self.weights, strict=False)

    def state_dict(self) -> dict[str, Any]:
        return {"accuracy": self.accuracy, "weights": self.weights}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)


class SaveProgress(Checkpoint):
    """Saves the checkpoint that a stopped run resumes from.

    Args:
        path: The file.
        seconds: The least time between two saves. It saves at the end of the first epoch and of
            later ones, but never of the last.
    """

    def __init__(self, path: Path, seconds: float) -> None:
        self.path, self.seconds, self.saved_at = path, seconds, -math.inf

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        # Reading the metrics synchronises them. The progress bar has, in the first process alone.
        _ = trainer.callback_metrics
        due = trainer.strategy.broadcast(time.monotonic() - self.saved_at >= self.seconds)
        if due and trainer.current_epoch + 1 != trainer.max_epochs and not trainer.should_stop:
            trainer.save_checkpoint(self.path, weights_only=False)
            self.saved_at = time.monotonic()


class OneLineBar(RichProgressBar):
    """Lightning's progress bar, with epochs counted from 1 and scores that fit on one line."""

    def get_metrics(self, trainer: Trainer, pl_module: LightningModule) -> dict[str, Any]:
        names = {"train/loss": "loss", "valid/answer_accuracy": "valid"}
        return {names.get(key, key): value for key, value in trainer.progress_bar_metrics.items()}

    def _get_train_description(self, current_epoch: int) -> str:
        epochs = self.trainer.max_epochs or 0
        return f"Epoch {current_epoch + 1}" + (f"/{epochs}" if epochs > 0 else "")

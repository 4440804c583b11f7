"""Testing a model with a Trainer, and what `train` and `evaluate` save beside the scores."""

import logging
import platform
import signal
import threading
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.plugins.environments import LightningEnvironment

from mwpsolver.data.module import ProblemDataModule
from mwpsolver.evaluation.scoring import Prediction
from mwpsolver.inference.loading import TrainedModel
from mwpsolver.models.predictor import Predictor

log = logging.getLogger(__name__)


class EndOnSigterm(Callback):
    """Lets SIGTERM end a process at once, which is safe: every file is whole, and the run resumes.

    Lightning's own handler lets a test go on to its end. Among SLURM's tasks it broadcasts, and so
    hangs if another task is in a collective already.
    """

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            signal.signal(signal.SIGTERM, signal.SIG_DFL)

    on_test_start = on_train_start


def run_test(model: Predictor, data: ProblemDataModule, device: str = "cpu") -> list[Prediction]:
    """Run `trainer.test` in this process alone, however the model was trained.

    Args:
        model: A solver or an ensemble.
        data: Its test part is scored.
        device: Such as `cpu` or `cuda:1`.

    Returns:
        A line of `predictions.jsonl` for each test problem, in their order.
    """
    if not data.split.test:
        return []
    place = torch.device(device)
    trainer = Trainer(
        accelerator=place.type,
        devices=[place.index or 0] if place.type == "cuda" else 1,
        plugins=[LightningEnvironment()],  # under SLURM too, it waits for no other task
        callbacks=[EndOnSigterm()],
        logger=False,
        enable_checkpointing=False,
        enable_progress_bar=False,
    )
    trainer.test(model, datamodule=data, verbose=False)
    return model.test_predictions


def warn_of_twins(rows: Sequence[Prediction], tolerated: float = 0.5) -> None:
    """Warn if more than the `tolerated` share of test problems have a twin in the training data.

    A twin of a problem differs from it only in numbers, case, spacing and punctuation.
    """
    twins = sum(row["twin"] for row in rows)
    if twins > tolerated * len(rows):
        log.warning(
            "%d of the %d test problems have a twin in the training data, so the accuracy is "
            "higher than on new problems.",
            twins,
            len(rows),
        )


def provenance(model: TrainedModel) -> dict[str, Any]:
    """Return the entries of `metrics.json` that say how a model came to be."""
    packages = ("mwpsolver", "torch", "pytorch-lightning", "hydra-core")
    versions = {"python": platform.python_version()} | {name: version(name) for name in packages}
    tables = model.solver.tables or {}
    return {
        "pretrained": tables.get("embeddings", tables).get("source"),
        "settings": model.origin.settings,
        "lineage": model.origin.lineage,
        "versions": versions,
    }

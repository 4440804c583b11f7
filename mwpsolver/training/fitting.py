"""Training one fold. Nothing here is given the test part."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from hydra.errors import InstantiationException
from hydra.utils import instantiate
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.loggers import Logger
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from mwpsolver.config.resolving import Config, shared_with
from mwpsolver.corpora.splits import Split
from mwpsolver.data.module import SplitDataModule
from mwpsolver.data.origin import Origin
from mwpsolver.inference.loading import load_parent
from mwpsolver.models.identifier import NumberIdentifier
from mwpsolver.models.learner import Learner
from mwpsolver.models.solver import Solver
from mwpsolver.models.transfer import start_from
from mwpsolver.runs.checkpoint import SafeCheckpointIO, read_tensors
from mwpsolver.runs.formats import PROGRESS
from mwpsolver.support.errors import ConfigError, RunError
from mwpsolver.support.registry import build_part
from mwpsolver.training import callbacks
from mwpsolver.training.cluster import with_processes
from mwpsolver.training.process import TrainingThreads, lstms_for

log = logging.getLogger(__name__)


def fit_fold(
    config: Config,
    split: Split,
    origin: Origin,
    weights: Mapping[str, float],
    folder: Path,
    loggers: Sequence[Logger],
) -> Solver[Any, Any]:
    assert not split.test
    identifiers = [_fit_identifier(config, split, origin)] if config["identifier"] else []
    for identifier in identifiers:
        split = replace(split, train=identifier.pruned_for_training(split.train))
    torch.manual_seed(config["seed"])
    model: Solver[Any, Any] = build_part("model", config["model"], **shared_with(config))
    model.identifiers = identifiers
    if config["init_from"]:
        start_from(model, load_parent(Path(config["init_from"]), origin), split, origin)
    model.build_for(split, origin)
    if model.takes_steps() and config["trainer"]["max_epochs"] != 0:
        data = SplitDataModule.of(split, origin, seed=config["seed"], weights=weights)
        title = f"fold {origin.fold}" if origin.data["folds"] > 1 else "training"
        train_learner(model, config, data, folder, title, loggers)
    else:
        model.finish_training()
    return model


def _fit_identifier(config: Config, split: Split, origin: Origin) -> NumberIdentifier:
    settings = config["identifier"]
    torch.manual_seed(config["seed"])
    identifier = build_part("model", settings["model"], embeddings=settings["embeddings"])
    data = SplitDataModule.of(replace(split, valid=[]), origin, seed=config["seed"])
    # It takes seconds, so it is trained in one process, and again when a run resumes.
    trainer = {"accelerator": "cpu", "max_epochs": settings["epochs"]}
    train_learner(
        identifier, config | {"trainer": trainer, "callbacks": {}}, data, None, "identifier"
    )
    identifier.origin = None  # the solver's is the same
    return identifier


def train_learner(
    model: Learner[Any, Any],
    config: Config,
    data: SplitDataModule,
    folder: Path | None,
    title: str,
    loggers: Sequence[Logger] = (),
) -> None:
    hooks: list[Callback] = [
        callbacks.SeedEachEpoch(config["seed"]),
        TrainingThreads(config["threads"]),
    ]
    if config["progress"] and not config["trainer"].get("enable_progress_bar"):
        hooks.append(callbacks.EpochProgress(title))
    if config["keep"] == "best" and data.split.valid:
        hooks.append(callbacks.KeepBest())
    if folder and config["trainer"].get("enable_checkpointing", True):
        hooks.append(callbacks.SaveProgress(folder / PROGRESS, config["save_every"]))
    trainer = _trainer(config, hooks, folder, loggers, validate=bool(data.split.valid))
    try:
        with lstms_for(str(trainer.precision)):
            trainer.fit(model.train(), datamodule=data, ckpt_path=_progress_in(folder))
    except SystemExit:  # how Lightning ends after Ctrl-C or SIGTERM
        raise KeyboardInterrupt from None
    except MisconfigurationException as error:
        raise ConfigError(f"trainer: {error}") from error
    model.cpu().eval()
    if not all(weight.isfinite().all() for weight in model.parameters()):
        raise RunError("training diverged: lower model.optimization.learning_rate")


def _progress_in(folder: Path | None) -> Path | None:
    if not (folder and (saved := folder / PROGRESS).is_file()):
        return None
    if "format_version" not in read_tensors(saved):
        log.warning("%s is from an earlier version, so this fold starts again", saved)
        return None
    return saved


def loggers_of(config: Config, folder: Path) -> list[Logger]:
    """That of the group `logger`, or those of `trainer.logger`."""
    if config["trainer"].get("logger", True) is not True:
        return [
            logger for logger in _listed(_instantiated(config, "trainer").get("logger")) if logger
        ]
    if not config["logger"]:
        return []
    settings = {"save_dir": str(folder), "name": "logs"} | config["logger"]
    return [_instantiated({"logger": settings}, "logger")]


def _trainer(
    config: Config,
    hooks: list[Callback],
    folder: Path | None,
    loggers: Sequence[Logger],
    validate: bool,
) -> Trainer:
    arguments = {
        "default_root_dir": folder,
        "enable_checkpointing": folder is not None,
        "enable_progress_bar": False,
        "enable_model_summary": False,
        "num_sanity_val_steps": 0,
        "log_every_n_steps": 1,
        "limit_val_batches": None if validate else 0,
    } | _instantiated(config, "trainer")
    theirs = _listed(_instantiated(config, "callbacks")) + _listed(arguments.get("callbacks"))
    if strangers := [hook for hook in theirs if not isinstance(hook, Callback)]:
        raise ConfigError(f"{strangers[0]!r} is no callback; write one as {{_target_:its.Class}}")
    arguments["callbacks"], arguments["logger"] = theirs + hooks, list(loggers) or False
    arguments["plugins"] = [SafeCheckpointIO(), *_listed(arguments.get("plugins"))]
    try:
        return Trainer(**with_processes(arguments))
    except (MisconfigurationException, TypeError, ValueError) as error:
        raise ConfigError(f"trainer: {error}") from error


def _instantiated(config: Config, key: str) -> Any:
    try:
        return instantiate(config[key], _convert_="all")
    except InstantiationException as error:
        raise ConfigError(f"{key}: {' '.join(str(error).splitlines()[:2])}") from error


def _listed(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [member for member in value.values() if member is not None]
    return value if isinstance(value, list) else [] if value is None else [value]

"""Building what a config describes: the data module, the model, the loggers and the Trainer.

A run's identifier is an optional second model, which judges which numbers of a text matter. Its
parent is the run that `init_from` names, whose weights it starts from.
"""

import copy
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from hydra.errors import InstantiationException
from hydra.utils import instantiate
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.callbacks import ProgressBar
from pytorch_lightning.loggers import Logger
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from mwpsolver.config.composing import construct_model
from mwpsolver.config.schema import TrainConfig
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.data import ProblemDataModule, data_module
from mwpsolver.data.origin import Origin
from mwpsolver.inference.loading import load_models
from mwpsolver.models.identifier import NumberIdentifier
from mwpsolver.models.solver import Solver
from mwpsolver.models.transfer import start_from
from mwpsolver.runs.checkpoint import SafeCheckpointIO
from mwpsolver.runs.formats import PROGRESS
from mwpsolver.support.errors import ConfigError, RunError
from mwpsolver.support.registry import build_part
from mwpsolver.training.callbacks import KeepBest, OneLineBar, SaveProgress, SeedEachEpoch
from mwpsolver.training.cluster import with_processes
from mwpsolver.training.earlier_splits import check_test_is_unseen, with_earlier_settings
from mwpsolver.training.process import TuneProcess

log = logging.getLogger(__name__)


def build_data(config: TrainConfig) -> tuple[TrainConfig, ProblemDataModule]:
    """Build the data module of a run's first fold.

    Left unset, `data.valid_fraction` is a tenth where something reads the validation score.
    Otherwise it is 0, since on a small data set that tenth costs several points of accuracy.
    Nothing is cut from a data set that has its own validation part. A resumed run keeps the
    share that it had.

    Returns:
        The config with values for `data.valid_fraction` and `data.keep_twins`, and the data module.
    """
    config = with_earlier_settings(config)
    usual = with_valid_fraction(config, Folds.valid_fraction)
    data = data_module(usual.data, shuffle_seed=config.seed)
    check_test_is_unseen(config, data)
    corpus = data.folds.corpus
    is_settled = usual == config or isinstance(corpus, Mix)  # a mixture has `data.valid`
    if is_settled or _uses_validation(config) or corpus.split(data.fold).valid:
        return usual, data
    return with_valid_fraction(config, 0), data.copy_with(valid_fraction=0)


def with_valid_fraction(config: TrainConfig, fraction: float) -> TrainConfig:
    """Fill in `data.valid_fraction`, unless the user or an experiment has set it."""
    if config.data["valid_fraction"] is not None:
        return config
    return replace(config, data=config.data | {"valid_fraction": fraction})


def _uses_validation(config: TrainConfig) -> bool:
    """Tell whether anything in a run reads the validation score, or asks for such a part."""
    data, model = config.data, config.model_class
    asks_for_a_cut = data["reshuffle"] != "no" or data["split_seed"] != Folds.split_seed
    if asks_for_a_cut or not config.test or model.tunes_after_training():
        return True
    if not model.takes_steps():
        return False
    schedule = (config.model.get("optimization") or {}).get("schedule")
    callbacks = as_list(config.callbacks) + as_list(config.trainer.get("callbacks"))
    return config.keep == "best" or schedule == "plateau" or any(map(_may_monitor, callbacks))


def _may_monitor(callback: Any) -> bool:
    """Tell whether a callback's config has a `monitor`, or names a class outside Lightning."""
    if not isinstance(callback, dict):
        return False
    is_lightnings = str(callback.get("_target_")).startswith("pytorch_lightning.")
    return bool(callback.get("monitor")) or not is_lightnings


def build_model(config: TrainConfig, data: ProblemDataModule) -> Solver[Any, Any]:
    """Build a run's model for its data, with its identifier and its parent's weights, if any.

    With an identifier, the training problems of `data` lose the numbers that it rejects.
    """
    data.origin = replace(data.origin, settings=config.settings)
    identifiers = [_fit_identifier(config, data)] if config.identifier else []
    for identifier in identifiers:
        data.split = replace(data.split, train=identifier.pruned_for_training(data.split.train))
    torch.manual_seed(config.seed)
    model = construct_model(config)
    model.identifiers = identifiers
    if config.init_from:
        parent = _load_parent(Path(config.init_from), data.origin)
        start_from(model, parent, replace(data.split, test=[]), data.origin)
    data.build(model)  # `fit` would, but too late for a strategy that spawns its processes
    return model


def build_loggers(config: TrainConfig, folder: Path) -> list[Logger]:
    """Build the loggers that `trainer.logger` lists, or else the one that `logger=` chooses.

    The latter writes in `folder` by default.
    """
    if config.trainer.get("logger", True) is not True:
        return list(filter(None, as_list(_instantiate(config.trainer, "trainer")["logger"])))
    if not config.logger:
        return []
    return [_instantiate({"save_dir": str(folder), "name": "logs"} | config.logger, "logger")]


def build_trainer(
    config: TrainConfig, data: ProblemDataModule, folder: Path, loggers: Sequence[Logger] = ()
) -> Trainer:
    """Build the Trainer of one fold: the user's settings and callbacks, and those of every run.

    Args:
        config: The run's config.
        data: The fold. Without a validation part, the Trainer does not validate.
        folder: Where it saves its progress.
        loggers: Those from `build_loggers`.
    """
    if not config.model_class.takes_steps():  # all that it learns, it has learned when it was built
        return _small_trainer(config, epochs=0)
    arguments = {
        "default_root_dir": folder,
        "limit_val_batches": None if data.split.valid else 0,
    } | _instantiate(config.trainer, "trainer")
    callbacks = as_list(_instantiate(config.callbacks, "callbacks"))
    callbacks += as_list(arguments.pop("callbacks", None))
    if strangers := [callback for callback in callbacks if not isinstance(callback, Callback)]:
        raise ConfigError(f"{strangers[0]!r} is no callback; write one as {{_target_:its.Class}}")
    if config.keep == "best" and data.split.valid:
        callbacks.append(KeepBest())
    if arguments.get("enable_checkpointing", True):
        callbacks.append(SaveProgress(folder / PROGRESS, config.save_every))
    return _trainer(config, arguments | {"logger": list(loggers) or False}, callbacks)


def as_list(value: Any) -> list[Any]:
    """List what a key such as `callbacks` holds: a dictionary, a list, one object, or nothing."""
    if isinstance(value, dict):
        return [member for member in value.values() if member is not None]
    if value is None:
        return []
    return list(value) if isinstance(value, list) else [value]


def _small_trainer(config: TrainConfig, epochs: int) -> Trainer:
    """Build a Trainer for one process on the CPU, which neither validates, logs nor saves."""
    arguments = {"accelerator": "cpu", "max_epochs": epochs, "limit_val_batches": 0}
    return _trainer(config, arguments | {"logger": False, "enable_checkpointing": False}, [])


def _trainer(config: TrainConfig, arguments: dict[str, Any], callbacks: list[Callback]) -> Trainer:
    """Build a Trainer from its `arguments`, adding seeding, threads and the progress bar."""
    callbacks = [*callbacks, SeedEachEpoch(config.seed), TuneProcess(config.threads)]
    has_bar = any(isinstance(callback, ProgressBar) for callback in callbacks)
    usual = {
        "enable_progress_bar": config.progress or has_bar,
        "enable_model_summary": False,
        "num_sanity_val_steps": 0,
        "log_every_n_steps": 1,
    }
    arguments = usual | arguments
    if arguments["enable_progress_bar"] and not has_bar:
        callbacks.append(OneLineBar(refresh_rate=2, console_kwargs={"stderr": True}))
    if arguments.get("max_epochs") == 0:
        arguments["limit_train_batches"] = 0  # so that no training examples are prepared
    plugins = [SafeCheckpointIO(), *as_list(arguments.get("plugins"))]
    try:
        return Trainer(**with_processes(arguments | {"callbacks": callbacks, "plugins": plugins}))
    except (MisconfigurationException, TypeError, ValueError) as error:
        raise ConfigError(f"trainer: {error}") from error


def _instantiate(values: dict[str, Any], key: str) -> Any:
    """Build the objects that the config under `key` names by their `_target_`."""
    try:
        return instantiate(values, _convert_="all")
    except InstantiationException as error:
        raise ConfigError(f"{key}: {' '.join(str(error).splitlines()[:2])}") from error


def _fit_identifier(config: TrainConfig, data: ProblemDataModule) -> NumberIdentifier:
    """Train the number identifier. That takes seconds, so a resumed run does it again."""
    log.info("Training the number identifier first")
    settings = config.identifier
    torch.manual_seed(config.seed)
    identifier = build_part("model", settings["model"], embeddings=settings["embeddings"])
    unweighted = copy.copy(data)  # with the split and the origin that it has made
    unweighted.weights = {}
    _small_trainer(config, settings["epochs"]).fit(identifier, datamodule=unweighted)
    identifier.origin = None  # the solver's is the same
    return identifier.eval()


def _load_parent(run: Path, child: Origin) -> Solver[Any, Any]:
    """Load the model of `init_from`, for the new model whose training record is `child`.

    If `run` was trained on other data, its first model is loaded. On the same data, its model of
    the same fold is. It is then refused if it had another test split, or if it had no validation
    part and so has trained on the child's.
    """
    models = load_models(run)
    first = models[0].origin
    if first.data["checksum"] != child.data["checksum"]:
        if len(models) > 1:
            log.info("Starting from fold %d of %s", first.fold, run)
        return models[0].solver
    was_shuffled = first.settings["data"].get("reshuffle") == "whole"
    if first.data["protocol"] != child.data["protocol"] or (
        was_shuffled and first.training_digest != child.training_digest
    ):
        raise ConfigError(
            f"{run} has another split of this data ({first.data['protocol']}), and may have "
            "trained on the test problems"
        )
    parent = next((model for model in models if model.origin.fold == child.fold), None)
    if parent is None:
        raise RunError(f"{run} has no model of fold {child.fold}")
    theirs, ours = (
        origin.settings["data"].get("valid_fraction") for origin in (parent.origin, child)
    )
    if theirs == 0 and ours != 0 and parent.origin.training_digest != child.training_digest:
        raise ConfigError(
            f"{run} has trained on the problems that this run would validate on. Set "
            "data.valid_fraction=0, or start from a run that had data.valid_fraction=0.1"
        )
    return parent.solver

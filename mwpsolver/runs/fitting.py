"""Training one fold. Nothing here is given the test part."""

import logging
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from hydra.utils import instantiate
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.utilities.exceptions import MisconfigurationException

from mwpsolver.corpora.overlap import twin_key
from mwpsolver.corpora.splits import Split
from mwpsolver.data.module import ProblemDataModule
from mwpsolver.errors import ConfigError, RunError
from mwpsolver.formats import PROGRESS
from mwpsolver.models.identifier import NumberIdentifier
from mwpsolver.models.learner import Learner
from mwpsolver.models.solver import Solver
from mwpsolver.nn.trees.tree_lstm import TreeLstm
from mwpsolver.problems.tokens import language_of
from mwpsolver.runs import callbacks
from mwpsolver.runs.blueprint import Blueprint, parts_wanted
from mwpsolver.runs.checkpoint import Origin, TrainedModel
from mwpsolver.runs.config import Config
from mwpsolver.runs.folder import settings_of
from mwpsolver.runs.loading import load_fold
from mwpsolver.storage import digest

log = logging.getLogger(__name__)


def fit_fold(
    config: Config, split: Split, data: dict[str, Any], fold: int, folder: Path
) -> TrainedModel:
    assert not split.test
    origin = Origin(
        _settings_in_use(config),
        data,
        fold,
        languages=sorted({language_of(problem.text) for problem in split.train}),
        training_digest=digest([problem.text for problem in split.train]),
        twin_keys=sorted({twin_key(problem) for problem in (*split.train, *split.valid)}),
    )
    identifier_blueprint, identifier = None, None
    if config["identifier"]:
        identifier_blueprint, identifier = _fit_identifier(config, split)
        split = _pruned(split, identifier)
    torch.manual_seed(config["seed"])
    blueprint = Blueprint.fit(
        split.train,
        config["model"],
        config["embeddings"],
        config["candidates"],
        config["canonical"],
    )
    model: Solver[Any, Any] = blueprint.build()
    if not split.valid and (model.needs_validation or _plateau(model)):
        raise ConfigError(
            "this model or schedule needs a validation part: raise data.valid_fraction"
        )
    model.before_training(split.train)
    trained = TrainedModel(blueprint, model, origin, identifier_blueprint, identifier)
    if config["init_from"]:
        _adopt_weights(trained, load_fold(Path(config["init_from"]), fold))
    for cell in {it.backend(_device(config)) for it in model.modules() if isinstance(it, TreeLstm)}:
        log.info("Tree cells: %s", cell.NAME)
    if model.optimization and config["trainer"]["max_epochs"]:
        train_learner(
            model, config, split, folder, f"fold {fold}" if data["folds"] > 1 else "training"
        )
    model.after_training(split)
    return trained


def _settings_in_use(config: Config) -> Config:
    """Without the choices that this model ignores, which would make equal runs look different."""
    unused = {"embeddings", "candidates"} - parts_wanted(config["model"])
    settings = {key: value for key, value in settings_of(config).items() if key not in unused}
    return settings | {
        "names": {key: it for key, it in config["names"].items() if key not in unused}
    }


def _device(config: Config) -> torch.device:
    on_gpu = (
        config["trainer"]["accelerator"] in ("auto", "gpu", "cuda") and torch.cuda.is_available()
    )
    return torch.device("cuda" if on_gpu else "cpu")


def _plateau(model: Learner[Any, Any]) -> bool:
    return model.optimization is not None and model.optimization.schedule == "plateau"


def _fit_identifier(config: Config, split: Split) -> tuple[Blueprint, NumberIdentifier]:
    settings = config["identifier"]
    torch.manual_seed(config["seed"])
    blueprint = Blueprint.fit(split.train, settings["model"], settings["embeddings"], {}, False)
    identifier = blueprint.build()
    # It takes seconds, so it is trained in one process, and again when a run resumes.
    own = {"trainer": {"accelerator": "cpu", "max_epochs": settings["epochs"]}, "logger": {}}
    train_learner(identifier, config | own, replace(split, valid=[]), None, "identifier")
    return blueprint, identifier


def _pruned(split: Split, identifier: NumberIdentifier) -> Split:
    """Training problems also keep the numbers that their equations need."""
    train = zip(split.train, identifier.significant(split.train), strict=True)
    valid = zip(split.valid, identifier.significant(split.valid), strict=True)
    return Split(
        [problem.keeping(kept | problem.significant) for problem, kept in train],
        [problem.keeping(kept) for problem, kept in valid],
        [],
    )


def _adopt_weights(new: TrainedModel, old: TrainedModel) -> None:
    """Start from another run's model, as the whole of this one or as a part of it."""
    same_data = new.origin.training_digest == old.origin.training_digest
    if not same_data or new.blueprint.templates != old.blueprint.templates:
        raise ConfigError(
            "init_from must be a run on the same training part, with the same templates"
        )
    parts = [part for part in new.model.modules() if type(part) is type(old.model)]
    try:
        parts[0].load_state_dict(old.model.state_dict())
    except (IndexError, RuntimeError) as error:
        raise ConfigError(
            "the model of init_from has another kind or size than this one"
        ) from error


def train_learner(
    model: Learner[Any, Any],
    config: Config,
    split: Split,
    folder: Path | None,
    title: str,
    extra_hooks: Sequence[Callback] = (),
) -> None:
    assert model.optimization is not None
    hooks: list[Callback] = [
        callbacks.SeedEachEpoch(config["seed"]),
        callbacks.LearningRate(model.optimization),
        callbacks.Monitor(title, config["progress"]),
        *extra_hooks,
    ]
    if config["keep"] == "best" and split.valid:
        hooks.append(callbacks.KeepBest())
    if folder:
        hooks.append(callbacks.SaveProgress(folder / PROGRESS, config["save_every"]))
    resumed = folder / PROGRESS if folder and (folder / PROGRESS).is_file() else None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="pytorch_lightning")
        trainer = _trainer(config, hooks, folder, validate=bool(split.valid))
        data = ProblemDataModule(split, model, config["seed"])
        try:
            trainer.fit(model.train(), datamodule=data, ckpt_path=resumed)
        except SystemExit:  # how Lightning ends after Ctrl-C or SIGTERM
            raise KeyboardInterrupt from None
    model.cpu().eval()
    if not all(weight.isfinite().all() for weight in model.parameters()):
        raise RunError("training diverged: lower model.optimization.learning_rate")


def _trainer(config: Config, hooks: list[Callback], folder: Path | None, validate: bool) -> Trainer:
    logging.getLogger("pytorch_lightning").setLevel(logging.WARNING)
    logging.getLogger("lightning_fabric").setLevel(logging.WARNING)
    fixed = {
        "callbacks": hooks,
        "plugins": [callbacks.SafeCheckpointIO()],
        "logger": _logger(config, folder),
        "default_root_dir": folder,
        "enable_checkpointing": folder is not None,
        "enable_progress_bar": False,
        "enable_model_summary": False,
        "num_sanity_val_steps": 0,
        "use_distributed_sampler": False,
        "reload_dataloaders_every_n_epochs": 1,
    }
    try:
        return Trainer(**config["trainer"] | fixed | ({} if validate else {"limit_val_batches": 0}))
    except (MisconfigurationException, TypeError, ValueError) as error:
        raise ConfigError(f"trainer: {error}") from error


def _logger(config: Config, folder: Path | None) -> Any:
    if not config["logger"]:
        return False
    return instantiate(config["logger"], save_dir=str(folder), name="logs")

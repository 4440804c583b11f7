"""The command line of `train`: a single run or a sweep's job, and what each prints."""

import logging
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from hydra.core.global_hydra import GlobalHydra
from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from mwpsolver.commands.hydra_app import launch
from mwpsolver.commands.lean_imports import skip_audio_libraries
from mwpsolver.commands.summary import print_summary
from mwpsolver.commands.terminal import show_messages
from mwpsolver.config import CONFIG_DIR
from mwpsolver.config.composing import implied_choices, read_train_config
from mwpsolver.config.inheritance import with_inherited_values
from mwpsolver.config.overrides import value_of
from mwpsolver.config.schema import TrainConfig
from mwpsolver.runs.formats import read_metrics
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.garbage import starting_up

log = logging.getLogger(__name__)

_Train = Callable[[TrainConfig, Sequence[str]], Path | None]

_BUNDLED_DATA = {
    "practice": "bundled problems of everyday arithmetic, model-written and generated",
    "starter": "a few hundred bundled, model-written problems",
}


def launch_training(train: _Train) -> None:
    """Read the command line with Hydra, and call `train` for the run or for each job of a sweep."""

    def task(composed: DictConfig) -> float | None:
        """Carry out one run, and return its validation accuracy for a sweeper to maximise."""
        show_messages()  # a launcher's worker is a new process
        hydra = HydraConfig.get()
        # As typed: the `${model}` of an implied recipe names a choice, and no value of the config.
        overrides = cast(list[str], OmegaConf.to_container(hydra.overrides.task))
        recipe = value_of("recipe", overrides)  # Hydra would pass over an unknown one in silence
        known = GlobalHydra.instance().config_loader().get_group_options("recipe") if recipe else []
        if recipe and recipe not in known and "${" not in recipe:
            raise ConfigError(f"unknown recipe {recipe!r}; they are in {CONFIG_DIR / 'recipe'}")
        with starting_up():
            skip_audio_libraries()
            config = read_train_config(composed, hydra.runtime.choices)
            from mwpsolver.training.sweeps import as_job, check_launcher
        config = with_inherited_values(config, overrides)
        if hydra.mode == RunMode.MULTIRUN:
            check_launcher(hydra.launcher, config)
            folder = _run_job(train, as_job(config, Path(hydra.sweep.dir)), overrides)
        else:
            folder = _run_alone(train, config, overrides)
        return read_metrics(folder)["valid"]["answer_accuracy"] if folder else None

    launch("train", task, implied_choices)


def _run_job(train: _Train, config: TrainConfig, overrides: Sequence[str]) -> Path | None:
    """Train one job of a sweep, and log one line with its accuracy or its failure."""
    try:
        folder = train(config, overrides)
    except Exception as error:  # Hydra runs the other jobs, and then raises only the first error
        log.error("%s failed: %s", config.output_dir, error)
        raise
    if folder:
        metrics = read_metrics(folder)
        part = "test" if "test" in metrics else "valid"
        log.info("%s: %s accuracy %s", folder, part, metrics[part]["answer_accuracy"])
    return folder


def _run_alone(train: _Train, config: TrainConfig, overrides: Sequence[str]) -> Path | None:
    """Train a single run, and print its accuracies and what to try next."""
    model, data = config.names["model"], config.names["data"]
    if data in _BUNDLED_DATA:
        log.info("Training %s on %s: %s. It is no benchmark.", model, data, _BUNDLED_DATA[data])
        if command := config.benchmark_command:
            whose = "our" if model == "propose_rank" else "the paper's"
            log.info("For %s experiment:  python -m mwpsolver.train %s", whose, command)
    folder = train(config, overrides)
    if folder:
        metrics = read_metrics(folder)
        print_summary(metrics)
        print(f"Saved in {folder}")
        if metrics["data"]["numbers"] == "extracted":
            print(f'Solve a problem:  mwpsolver solve {shlex.quote(str(folder))} "..."')
        if data in _BUNDLED_DATA:
            print('A stronger solver, ready trained:  mwpsolver solve school "..."')
    return folder

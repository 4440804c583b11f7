"""`python -m mwpsolver.train`: train and test one run, or a sweep of them with `-m`."""

import logging
import shlex
from pathlib import Path

from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from mwpsolver.commands.hydra_app import launch
from mwpsolver.commands.overrides import (
    inherited_choices,
    warn_of_idle_settings,
    with_inherited_values,
)
from mwpsolver.commands.summary import print_summary
from mwpsolver.commands.terminal import show_messages
from mwpsolver.config.resolving import Config, plain, training_config
from mwpsolver.runs.formats import read_metrics
from mwpsolver.training.sweeps import as_job, check_launcher

log = logging.getLogger("mwpsolver.train")

_RECOMMENDED = 'mwpsolver solve school "..."'
_BUNDLED_DATA = {
    "practice": "bundled problems of everyday arithmetic, model-written and generated",
    "starter": "a few hundred bundled, model-written problems",
}


def run(composed: DictConfig) -> float | None:
    """Returns the validation accuracy, if there is one, for a sweeper to maximise."""
    show_messages()  # a launcher's worker is a new process
    hydra = HydraConfig.get()
    if hydra.mode == RunMode.MULTIRUN:
        check_launcher(hydra.launcher, plain(composed)["trainer"])
    config = training_config(composed, hydra.runtime.choices)
    config = with_inherited_values(config, hydra.overrides.task)
    warn_of_idle_settings(config, hydra.overrides.task)
    if hydra.mode == RunMode.MULTIRUN:
        metrics = _run_job(as_job(config, Path(hydra.sweep.dir)))
    else:
        _introduce(config, OmegaConf.select(composed, "model.suggests.experiment"))
        metrics = _run_alone(config)
    return metrics["valid"]["answer_accuracy"] if metrics else None


def _introduce(config: Config, experiment: str | None) -> None:
    """Tell someone who runs a model on the bundled data what that is, and how to go further."""
    model, data = config["names"]["model"], config["names"]["data"]
    if data not in _BUNDLED_DATA:
        return
    log.info("Training %s on %s: %s. It is no benchmark.", model, data, _BUNDLED_DATA[data])
    if experiment:
        whose = "our" if model == "propose_rank" else "the paper's"
        log.info("For %s experiment:  python -m mwpsolver.train %s", whose, experiment)


def _run_job(config: Config) -> Config | None:
    from mwpsolver.training.folds import train

    try:
        if not (folder := train(config)):
            return None
        metrics = read_metrics(folder)
    except Exception as error:  # Hydra runs the other jobs, and then raises only the first error
        log.error("%s failed: %s", config["output_dir"], error)
        raise
    part = "test" if "test" in metrics else "valid"
    log.info("%s: %s accuracy %s", config["output_dir"], part, metrics[part]["answer_accuracy"])
    return metrics


def _run_alone(config: Config) -> Config | None:
    from mwpsolver.training.folds import train

    if not (folder := train(config)):
        return None
    metrics = read_metrics(folder)
    print_summary(metrics)
    print(f"Saved in {folder}")
    if metrics["data"]["numbers"] == "extracted":
        print(f'Solve a problem:  mwpsolver solve {shlex.quote(str(folder))} "..."')
    if metrics["data"]["name"] in _BUNDLED_DATA:
        print(f"A stronger solver, ready trained:  {_RECOMMENDED}")
    return metrics


if __name__ == "__main__":
    launch("train", run, inherited_choices)

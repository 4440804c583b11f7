"""`python -m mwpsolver.train`: train and test one run, or a sweep of them with `-m`."""

import logging
import shlex
from pathlib import Path

from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig

from mwpsolver.commands.hydra_app import launch
from mwpsolver.commands.overrides import (
    inherited_choices,
    warn_of_idle_settings,
    with_inherited_values,
)
from mwpsolver.commands.summary import print_summary
from mwpsolver.commands.terminal import show_messages
from mwpsolver.config.resolving import Config, plain, training_config
from mwpsolver.formats import read_metrics
from mwpsolver.runs.sweeps import as_job, check_launcher

log = logging.getLogger("mwpsolver.train")

_RECOMMENDED = 'mwpsolver solve school "..."'
_PAPERS_EXPERIMENT = "python -m mwpsolver.train experiment=nt_lstm"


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
        metrics = _run_alone(config)
    return metrics["valid"]["answer_accuracy"] if metrics else None


def _run_job(config: Config) -> Config | None:
    from mwpsolver.runs.training import train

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
    from mwpsolver.runs.training import train

    if not (folder := train(config)):
        return None
    metrics = read_metrics(folder)
    print_summary(metrics)
    print(f"Saved in {folder}")
    if metrics["data"]["numbers"] == "extracted":
        print(f'Solve a problem:  mwpsolver solve {shlex.quote(str(folder))} "..."')
    if metrics["data"]["name"] == "starter":
        print(f"A far better one, ready trained:  {_RECOMMENDED}")
        print(f"The paper's experiment, on SingleEQ:  {_PAPERS_EXPERIMENT}")
    return metrics


if __name__ == "__main__":
    launch("train", run, inherited_choices)

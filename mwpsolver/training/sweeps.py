"""The jobs of a sweep. Each has a folder named by its settings, so a sweep can be run again."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mwpsolver.config.resolving import Config, settings_in_use
from mwpsolver.runs.folder import read_config
from mwpsolver.runs.formats import CONFIG
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import digest
from mwpsolver.training.slurm import asks_for_ddp, task_count
from mwpsolver.training.validation import USUAL_FRACTION, with_valid_fraction


def check_launcher(launcher: Mapping[str, Any], trainer: Config) -> None:
    name = launcher["_target_"].rpartition(".")[2]
    if name == "JoblibLauncher" and launcher["n_jobs"] != 1 and asks_for_ddp(trainer):
        raise ConfigError(
            "joblib's workers cannot start the processes of DDP: "
            "leave out hydra/launcher=joblib, or train each job on one device"
        )
    if name != "SlurmLauncher" and (count := task_count()) > 1:
        raise ConfigError(
            f"each of srun's {count} tasks would run the whole sweep: "
            "use srun --ntasks=1, or hydra/launcher=submitit_slurm without srun"
        )


def as_job(config: Config, sweep_folder: Path) -> Config:
    """The config of one job: it resumes, and so skips, what an earlier sweep has done.

    A job has a validation part by default, because a sweep's jobs are compared by it.
    """
    config = with_valid_fraction(config, USUAL_FRACTION)
    names, settings = config["names"], settings_in_use(config)
    stem = f"{names['model']}-{names['data']}-fold{config['data']['fold']}-seed{config['seed']}"
    folder = sweep_folder / f"{stem}-{digest(json.dumps(settings, sort_keys=True))[:8]}"
    if not folder.exists():  # an earlier version would have given the same job another hash
        others = (path.parent for path in sweep_folder.glob(f"{stem}-*/{CONFIG}"))
        folder = next(
            (old for old in others if settings_in_use(read_config(old)) == settings), folder
        )
    return config | {
        "output_dir": str(folder),
        "resume": not config["overwrite"],
        "progress": False,
    }

"""The jobs of a sweep. Each has a folder named by its settings, so a sweep can be run again."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from mwpsolver.config.schema import TrainConfig
from mwpsolver.corpora.folds import Folds
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import digest
from mwpsolver.training.building import with_valid_fraction
from mwpsolver.training.cluster import asks_for_ddp, task_count


def check_launcher(launcher: Mapping[str, Any], config: TrainConfig) -> None:
    """Refuse a job that cannot work under the launcher whose Hydra config is `launcher`."""
    name = launcher["_target_"].rpartition(".")[2]
    if name == "JoblibLauncher" and launcher["n_jobs"] != 1 and asks_for_ddp(config.trainer):
        raise ConfigError(
            "joblib's workers cannot start the processes of DDP: "
            "leave out hydra/launcher=joblib, or train each job on one device"
        )
    if name != "SlurmLauncher" and (count := task_count()) > 1:
        raise ConfigError(
            f"each of srun's {count} tasks would run the whole sweep: "
            "use srun --ntasks=1, or hydra/launcher=submitit_slurm without srun"
        )


def as_job(config: TrainConfig, sweep_folder: Path) -> TrainConfig:
    """Turn a config into that of a job, which has its own folder within `sweep_folder`.

    A job resumes, and so skips, what an earlier sweep has done. It has a validation part by
    default, because a sweep's jobs are compared by it.
    """
    config = with_valid_fraction(config, Folds.valid_fraction)
    # Left unset, `keep_twins` is that of the job that is resumed, so it is no part of its name.
    data = {
        key: value for key, value in config.data.items() if (key, value) != ("keep_twins", None)
    }
    checksum = digest(json.dumps(config.settings | {"data": data}, sort_keys=True))[:8]
    stem = f"{config.names['model']}-{config.names['data']}-fold{config.data['fold']}"
    folder = sweep_folder / f"{stem}-seed{config.seed}-{checksum}"
    return replace(config, output_dir=str(folder), resume=not config.overwrite, progress=False)

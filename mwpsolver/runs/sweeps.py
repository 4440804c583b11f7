"""The jobs of a sweep. Each has a folder named by its settings, so a sweep can be run again."""

import json
from pathlib import Path

from mwpsolver.runs.config import Config
from mwpsolver.runs.folder import settings_of
from mwpsolver.storage import digest


def as_job(config: Config, sweep_folder: Path) -> Config:
    """The config of one job: it resumes, and so skips, what an earlier sweep has done."""
    names, data = config["names"], config["data"]
    settings = digest(json.dumps(settings_of(config), sort_keys=True))[:8]
    name = f"{names['model']}-{names['data']}-fold{data['fold']}-seed{config['seed']}-{settings}"
    place = {"output_dir": str(sweep_folder / name), "resume": not config["overwrite"]}
    return config | place | {"progress": False}

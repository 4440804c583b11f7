"""The jobs of a sweep. Each has a folder named by its settings, so a sweep can be run again."""

import json
from pathlib import Path

from mwpsolver.config.resolving import Config, settings_in_use
from mwpsolver.formats import CONFIG
from mwpsolver.runs.folder import read_config
from mwpsolver.storage import digest


def as_job(config: Config, sweep_folder: Path) -> Config:
    """The config of one job: it resumes, and so skips, what an earlier sweep has done."""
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

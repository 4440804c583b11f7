"""Where the configs are, and the plain values that the rest of the package gets from them."""

from dataclasses import fields
from pathlib import Path
from typing import Any, cast

from omegaconf import DictConfig, OmegaConf

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.errors import ConfigError
from mwpsolver.runs.targets import find_class

Config = dict[str, Any]

_PACKAGE = Path(__file__).parents[1]
CONFIG_DIR = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""Inside the package when it is installed from a wheel, and beside it in a checkout."""


def plain(config: DictConfig) -> Config:
    """No `DictConfig` may reach a checkpoint, or it would not load with `weights_only`."""
    return cast(Config, OmegaConf.to_container(config, resolve=True, throw_on_missing=True))


def quoted(key: str, value: object) -> str:
    """An override whose value Hydra takes as it is."""
    escaped = str(value).replace("'", "\\'")
    return f"{key}='{escaped}'"


def folds_of(data: Config) -> Folds:
    """The `data` config has the arguments of a corpus, and those of `Folds`."""
    arguments = dict(data)
    target = find_class(arguments.pop("_target_"), Corpus)
    options = {it.name: arguments.pop(it.name) for it in fields(Folds) if it.name in arguments}
    try:
        return Folds(target(**arguments), **options)
    except TypeError as error:
        raise ConfigError(f"data: {error}") from error


OmegaConf.register_new_resolver("folder_or", lambda given, default: given or default, replace=True)

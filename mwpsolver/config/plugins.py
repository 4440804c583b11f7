"""Offering users' own classes as choices of `model=`, `data=` and the other config groups."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import cast

from hydra.core.config_store import ConfigStore
from omegaconf import MISSING, OmegaConf

from mwpsolver.config import CONFIG_DIR
from mwpsolver.config.schema import SHARED, Config
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError

CHOICE_OF_KIND = {
    "ranker": "nt_lstm",
    "static": "glove",
    "Generator": "lstm_seq2seq",
    "Classifier": "bilstm_classifier",
}
"""The config file that stands for a class, where the two have different names."""


def offer_plugins() -> None:
    """Make each imported class a choice of its group, with its constructor's arguments as keys."""
    for group in registry.GROUPS:
        for name, part in registry.plugins(group).items():
            _offer(group, name, part)


@cache
def _offer(group: str, name: str, part: type) -> None:
    """Register one class with Hydra as `group=name`. Refuse a name that is built in."""
    if (CONFIG_DIR / group / f"{name}.yaml").is_file():
        raise ConfigError(f"{group}={name} is built in; give {part.__name__} another name")
    required = (key for key, one in registry.parameters(part).items() if one.default is one.empty)
    keys = dict.fromkeys(required, MISSING) | registry.defaults(part)
    keys = {key: value for key, value in keys.items() if key not in SHARED}
    keys["_target_"] = f"{part.__module__}.{part.__qualname__}"
    if group == "model":
        _offer_model(name, part, keys)
    else:
        ConfigStore.instance().store(name, keys, group)


def _offer_model(name: str, model: type, keys: Config) -> None:
    """Offer a model with the defaults and recipes of the built-in model that it extends.

    A recipe holds a model's settings for one data set, embedding or experiment. A default that the
    user's own constructor gives is not inherited.
    """
    store, parent = ConfigStore.instance(), _parent_choice(model)
    inherited = keys.keys() - registry.defaults(model, inherited=False).keys() - {"_target_"}
    node = _read(CONFIG_DIR / "model" / f"{parent}.yaml", inherited) if parent else {"model": {}}
    node |= {"model": keys | node["model"], "benchmark_command": None}
    store.store(name, node, "model", package="_global_")
    for group in ("recipe", "recipe/embeddings", "recipe/experiment"):
        for file in (CONFIG_DIR / group).glob(f"{parent}_*.yaml"):
            recipe = name + file.stem.removeprefix(str(parent))
            store.store(recipe, _read(file, inherited), group, package="_global_")


def _parent_choice(model: type) -> str | None:
    """Name the file in `conf/model` of the nearest built-in class that a model extends."""
    for ancestor in filter(registry.is_built_in, model.__mro__):
        kind = registry.name_of("model", ancestor)
        choice = CHOICE_OF_KIND.get(kind, kind)
        if (CONFIG_DIR / "model" / f"{choice}.yaml").is_file():
            return choice
    return None


def _read(file: Path, model_keys: Collection[str]) -> Config:
    """Read a model's config file or a recipe, and keep only `model_keys` under its `model`."""
    content = cast(Config, OmegaConf.to_container(OmegaConf.load(file)))
    if "defaults" in content:  # a recipe that only repeats another one
        return _read(file.with_stem(content["defaults"][0]), model_keys)
    model = content.get("model", {})
    return content | {"model": {key: value for key, value in model.items() if key in model_keys}}

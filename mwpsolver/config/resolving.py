"""Where the configs are, and how a composed one becomes plain values with stable names."""

import importlib
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

from omegaconf import DictConfig, OmegaConf

from mwpsolver.candidates.facts import checked_facts
from mwpsolver.config.checks import check_values
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError

Config = dict[str, Any]

_PACKAGE = Path(__file__).parents[1]
CONFIG_DIR = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""Inside the package when it is installed from a wheel, and beside it in a checkout."""

SHARED = ("embeddings", "candidates", "canonical")
"""Top-level keys that a model gets if its constructor has a parameter of that name."""
_HOW_NOT_WHAT = (
    "output_dir",
    "resume",
    "overwrite",
    "progress",
    "threads",
    "logger",
    "save_every",
    "imports",
)
FOR_STEPS = ("trainer", "callbacks", "keep")
"""What only a model that takes gradient steps uses."""
_GROUPS = ("model", "data", "embeddings", "candidates", "identifier")


def plain(config: DictConfig) -> Config:
    """No `DictConfig` may reach a checkpoint, or it would not load with `weights_only`."""
    values = cast(Config, OmegaConf.to_container(config, resolve=True, throw_on_missing=True))
    check_values(values)
    if "facts" in (candidates := values.get("candidates") or {}):
        candidates["facts"] = _rows_of(candidates["facts"])
    return values


def training_config(composed: DictConfig, choices: Mapping[str, str | None]) -> Config:
    """`choices` are Hydra's, of each config group."""
    registry.import_plugins(composed.imports)
    config = plain(composed)
    for group in registry.GROUPS:
        config[group] = as_spec(group, config[group])
    if identifier := config["identifier"]:
        identifier |= {part: as_spec(part, identifier[part]) for part in ("model", "embeddings")}
    names = {group: choices[group] for group in _GROUPS}
    return config | {"names": names | {"candidates": config["candidates"]["kind"]}}


def as_spec(group: str, values: Config) -> registry.Spec:
    """With a stable `kind` in place of the `_target_`, and with every default spelled out."""
    spec: registry.Spec = {"kind": registry.name_of(group, _class_at(values["_target_"]))}
    for key, value in values.items():
        if key not in ("_target_", "suggests"):
            is_part = isinstance(value, dict) and "_target_" in value
            spec[key] = as_spec(group, value) if is_part else value
    if group == "model" and isinstance(spec.get("optimization"), dict):
        from mwpsolver.models.optimization import Optimization

        spec["optimization"] = asdict(Optimization()) | spec["optimization"]
    defaults = registry.defaults(group, spec).items()
    return spec | {key: value for key, value in defaults if key not in (*spec, *SHARED)}


def shared_with(config: Config) -> Config:
    """The top-level values that this model takes."""
    accepted = registry.parameters("model", config["model"])
    return {key: config[key] for key in SHARED if key in accepted}


def settings_in_use(config: Config) -> Config:
    """The part of a config that decides the result, so that equal runs look equal."""
    unused = {*_HOW_NOT_WHAT, *SHARED} - {"canonical", *shared_with(config)}
    if not registry.find("model", config["model"]["kind"]).takes_steps():
        unused |= set(FOR_STEPS)
    names = {group: name for group, name in config["names"].items() if group not in unused}
    return {key: value for key, value in config.items() if key not in unused} | {"names": names}


def quoted(key: str, value: object) -> str:
    """An override whose value Hydra takes as it is."""
    escaped = str(value).replace("'", "\\'")
    return f"{key}='{escaped}'"


def _class_at(target: str) -> type:
    """Only ever for the user's own config, never for one that a run has saved."""
    module, _, name = target.rpartition(".")
    try:
        return getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError, ValueError) as error:
        raise ConfigError(f"cannot import {target}: {error}") from error


def _rows_of(facts: object) -> list[str]:
    """A table's rows take the place of its path, so that a checkpoint holds them."""
    if facts is None or isinstance(facts, list):
        return facts or []
    try:
        rows = Path(str(facts)).expanduser().read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
        raise ConfigError(f"cannot read the facts {facts}: {cause}") from error
    checked_facts(rows, str(facts))
    return rows


def _per_data(default: object, exceptions: Mapping[str, object], *, _root_: DictConfig) -> object:
    """`${per_data:30,{draw:50}}` is 50 on DRAW, and 30 on any other data set."""
    return exceptions.get(registry.name_of("data", _class_at(_root_.data._target_)), default)


OmegaConf.register_new_resolver("per_data", _per_data, replace=True)
OmegaConf.register_new_resolver(
    "per_value", lambda value, default, exceptions: exceptions.get(value, default), replace=True
)
OmegaConf.register_new_resolver("folder_or", lambda given, default: given or default, replace=True)

"""Composing configs outside a Hydra application, and offering users' classes as choices."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import hydra
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.errors import HydraException, MissingConfigException
from hydra.initialize import get_gh_backup, restore_gh_from_backup
from omegaconf import MISSING, DictConfig, OmegaConf
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException

from mwpsolver.config.resolving import CONFIG_DIR, SHARED, Config, shared_with, training_config
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError

if TYPE_CHECKING:
    from mwpsolver.models.solver import Solver

_CHOICES = ("data", "embeddings", "candidates")


def offer_plugins() -> None:
    """Make each imported class a choice of its group, with its constructor's arguments as keys."""
    for group in registry.GROUPS:
        for name, part in registry.plugins(group).items():
            if (CONFIG_DIR / group / f"{name}.yaml").is_file():
                raise ConfigError(f"{group}={name} is built in; give {part.__name__} another name")
            parameters = registry.parameters(group, {"kind": name}).items()
            keys = {key: MISSING for key, found in parameters if found.default is found.empty}
            keys |= registry.defaults(group, {"kind": name})
            node = {key: value for key, value in keys.items() if key not in SHARED}
            target = {"_target_": f"{part.__module__}.{part.__qualname__}"}
            ConfigStore.instance().store(name, target | node, group)


def compose(name: str, overrides: Sequence[str]) -> DictConfig:
    """Also inside the caller's own Hydra application."""
    offer_plugins()
    theirs = get_gh_backup()
    GlobalHydra.instance().clear()
    try:
        with hydra.initialize_config_dir(str(CONFIG_DIR), version_base="1.3"):
            return hydra.compose(name, list(overrides), return_hydra_config=True)
    finally:
        restore_gh_from_backup(theirs)


def compose_training(overrides: Sequence[str], values: Config | None = None) -> Config:
    """What `train` would work with. `values` are merged in as command-line values are."""
    try:
        composed = compose("train", overrides)
        choices = composed.hydra.runtime.choices
        composed = OmegaConf.masked_copy(composed, [str(key) for key in composed if key != "hydra"])
        OmegaConf.set_struct(composed, True)
        composed.merge_with(values or {})
        return training_config(composed, choices)
    except (HydraException, OmegaConfBaseException) as error:
        raise ConfigError(explain(error)) from error


def create_model(name: str, **settings: Any) -> "Solver[Any, Any]":
    # The defaults for `practice` suit only data as large as that, and the caller's is unknown.
    settings.setdefault("data", "starter")
    choices, values = [f"model={name}"], {"model": settings}
    for group in _CHOICES:
        given = settings.pop(group, {})
        values[group] = {"use": given} if isinstance(given, str) else dict(given)
        if choice := values[group].pop("use", None):
            choices.append(f"{group}={choice}")
    if "canonical" in settings:
        values["canonical"] = settings.pop("canonical")
    config = compose_training(choices, values)
    shared = shared_with(config)
    for key in set(SHARED) - set(shared):
        if values.get(key, {}) != {} or any(choice.startswith(key) for choice in choices):
            raise ConfigError(f"the model {name} takes no {key}")
    return registry.build_part("model", config["model"], **shared)


def explain(error: Exception) -> str:
    if isinstance(error, MissingConfigException) and error.options:
        group, _, name = str(error.missing_cfg_file).rpartition("/")
        return f"unknown {group} {name!r}; choose from {', '.join(error.options)}"
    if isinstance(error, MissingMandatoryValue):
        return f"{error.full_key} must be given, as in {error.full_key}=..."
    cause = str(error).strip().splitlines()[0]
    return f"{cause}; to sweep over values, add -m" if cause.startswith("Ambiguous") else cause

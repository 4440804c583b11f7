"""Composing Hydra's configs, and reading the result into a `TrainConfig` or `EvaluateConfig`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import hydra
from hydra.core.global_hydra import GlobalHydra
from hydra.errors import HydraException, MissingConfigException
from hydra.initialize import get_gh_backup, restore_gh_from_backup
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException

from mwpsolver.candidates.search import Search
from mwpsolver.config import CONFIG_DIR, schema
from mwpsolver.config.inheritance import inherited_choices, with_inherited_values
from mwpsolver.config.overrides import key_of, keys_set_by, value_of
from mwpsolver.config.plugins import offer_plugins
from mwpsolver.config.schema import Config, EvaluateConfig, TrainConfig, as_spec, check_types
from mwpsolver.corpora.folds import Folds
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError

if TYPE_CHECKING:
    from mwpsolver.models.solver import Solver


def _folder_or(given: object, default: str) -> str:
    """Resolve `hydra.sweep.dir`: it is `output_dir`, or the default where that is null."""
    return str(Path(str(given or default)).expanduser())


OmegaConf.register_new_resolver("folder_or", _folder_or, replace=True)


def implied_choices(arguments: Sequence[str]) -> list[str]:
    """Return the overrides of config groups that follow from a command line of `train`.

    `init_from=RUN` implies the model and embeddings of that run. A mixture of data sets whose
    `data.train` names only one implies that set's recipe: the model's settings for it.
    """
    implied, keys = inherited_choices(arguments), set(map(key_of, arguments))
    members = value_of("data.train", arguments)
    member = members[0] if isinstance(members, list) and len(members) == 1 else members
    if member in registry.names("data") and "recipe" not in keys:
        implied.append(f"recipe=${{model}}_{member}")
        if member == "singleeq" and "candidates" not in keys:
            implied.append("candidates=search")  # the ILP's serve only data=singleeq itself
    return implied


def compose(name: str, overrides: Sequence[str]) -> DictConfig:
    """Compose `conf/NAME.yaml` with overrides, also inside the caller's own Hydra application."""
    offer_plugins()
    callers_hydra = get_gh_backup()
    GlobalHydra.instance().clear()
    try:
        with hydra.initialize_config_dir(str(CONFIG_DIR), version_base="1.3"):
            return hydra.compose(name, list(overrides), return_hydra_config=True)
    finally:
        restore_gh_from_backup(callers_hydra)


def compose_training(
    overrides: Sequence[str], values: Config | None = None, inherit: bool = True
) -> TrainConfig:
    """Return the config that `python -m mwpsolver.train` would have.

    Args:
        overrides: Its command line.
        values: Nested settings, which are merged in last.
        inherit: False leaves out the values that would come from `init_from`.
    """
    try:
        composed = compose("train", overrides)
        choices = composed.hydra.runtime.choices
        composed = OmegaConf.masked_copy(composed, [str(key) for key in composed if key != "hydra"])
        OmegaConf.set_struct(composed, True)
        composed.merge_with(values or {})
        config = read_train_config(composed, choices)
    except (HydraException, OmegaConfBaseException) as error:
        raise ConfigError(explain(error)) from error
    return with_inherited_values(config, overrides) if inherit else config


def to_plain(config: DictConfig) -> Config:
    """Resolve a config into plain dictionaries and lists, which a checkpoint can load safely."""
    return cast(Config, OmegaConf.to_container(config, resolve=True, throw_on_missing=True))


def read_train_config(composed: DictConfig, choices: Mapping[str, Any]) -> TrainConfig:
    """Check what Hydra has composed for `train`, given its `choices` in each config group."""
    registry.import_plugins(composed.imports)
    values = check_types(to_plain(composed), TrainConfig)
    # An unset `valid_fraction` is no number yet, and skips the checks. `build_data` decides it.
    unset = {"valid_fraction": None} if values["data"]["valid_fraction"] is None else {}
    values["data"] = {key: value for key, value in values["data"].items() if key not in unset}
    for group in registry.GROUPS:
        values[group] = as_spec(group, values[group], f"{group}.")
    values["data"] = check_types(values["data"], Folds, "data.") | unset
    for group in ("trainer", "identifier"):
        values[group] = check_types(values[group], schema.TrainingLength, f"{group}.")
    if identifier := values["identifier"]:
        for group in ("model", "embeddings"):
            identifier[group] = as_spec(group, identifier[group], f"identifier.{group}.")
    names = {group: choices[group] for group in ("model", "data", "embeddings", "identifier")}
    values["names"] = names | {"candidates": values["candidates"]["kind"]}
    known = registry.parameters(TrainConfig).keys() - schema.NOT_KEYS
    if missing := known - values.keys():
        raise ConfigError(f"{min(missing)} cannot be deleted")
    extra = {key: values.pop(key) for key in list(values) if key not in known}
    return TrainConfig(**values, extra=extra)


def read_evaluate_config(composed: DictConfig, overrides: Sequence[str]) -> EvaluateConfig:
    """Check what Hydra has composed for `evaluate` from the command line `overrides`.

    The settings of `candidates`, and a file's `test_fraction` and `test_seed`, are kept only if the
    command line sets them. Otherwise the run under test decides them.
    """
    values, given = check_types(to_plain(composed), EvaluateConfig), keys_set_by(overrides)
    candidates = values["candidates"]
    changes = {key: value for key, value in candidates.items() if f"candidates.{key}" in given}
    changes = check_types(changes, Search, "candidates.")
    if "facts" in changes:
        changes["facts"] = schema.read_facts(changes["facts"])
    if "_target_" in candidates:
        of_every_source = registry.parameters(Search)
        own = {key: value for key, value in candidates.items() if key not in of_every_source}
        source = as_spec("candidates", own | {"facts": None}, "candidates.")
        skipped = {*of_every_source, "lines"}  # the ILP's `lines` stay the run's own
        changes = {key: source[key] for key in source if key not in skipped} | changes
    data = values["data"]
    if "_target_" in data:
        data = as_spec("data", data, "data.")
    for key in ("test_fraction", "test_seed"):
        if data.get("kind") == "file" and f"data.{key}" not in given:
            del data[key]
    values |= {"data": data, "candidates": changes or None}
    if unknown := values.keys() - registry.parameters(EvaluateConfig).keys():
        raise ConfigError(f"evaluate has no setting {min(unknown)}")
    return EvaluateConfig(**values)


def construct_model(config: TrainConfig) -> "Solver[Any, Any]":
    """Construct the model of a config. It makes its layers later, from its training data."""
    return registry.build_part("model", config.model, **config.shared)


def create_model(name: str, **settings: Any) -> "Solver[Any, Any]":
    """Construct the model of `model=NAME`. `mwpsolver.create_model` explains the arguments."""
    # The defaults for `practice` suit only data as large as that, and the caller's is unknown.
    settings.setdefault("data", "starter")
    given = {key for key in schema.SHARED if settings.get(key, {}) != {}}
    choices, values = [f"model={name}"], {"model": settings}
    for group in ("data", "embeddings", "candidates"):
        part = settings.pop(group, {})
        values[group] = {"use": part} if isinstance(part, str) else dict(part)
        if choice := values[group].pop("use", None):
            choices.append(f"{group}={choice}")
    if "canonical" in settings:
        values["canonical"] = settings.pop("canonical")
    config = compose_training(choices, values)
    if unused := given - config.shared.keys():
        raise ConfigError(f"the model {name} takes no {min(unused)}")
    return construct_model(config)


def explain(error: Exception) -> str:
    """Reword an error of Hydra's or OmegaConf's as one line for the user."""
    if isinstance(error, MissingConfigException) and error.options:
        group, _, name = str(error.missing_cfg_file).rpartition("/")
        return f"unknown {group} {name!r}; choose from {', '.join(error.options)}"
    if isinstance(error, MissingMandatoryValue):
        return f"{error.full_key} must be given, as in {error.full_key}=..."
    cause = str(error).strip().splitlines()[0]
    return f"{cause}; to sweep over values, add -m" if cause.startswith("Ambiguous") else cause

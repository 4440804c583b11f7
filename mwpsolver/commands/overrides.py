"""What the command line of `train` says beyond its values: what was chosen, and to what effect."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser

from mwpsolver.config.resolving import CONFIG_DIR, FOR_STEPS, SHARED, Config, shared_with
from mwpsolver.runs.folder import locate_run
from mwpsolver.runs.formats import METRICS, read_metrics
from mwpsolver.support.dotted_keys import flatten
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.garbage import starting_up
from mwpsolver.support.registry import find, plugins

log = logging.getLogger(__name__)

_INHERITED = ("model", "embeddings")
_CHOICE_OF_KIND = {"ranker": "nt_lstm", "static": "glove"}
_OWN_TO_A_RUN = ("optimization", "kernels", "one_spelling", "limit", "asymmetric")


def key_of(override: str) -> str:
    return override.lstrip("+~").partition("=")[0]


def value_of(key: str, arguments: Sequence[str]) -> Any:
    """Of a command line that Hydra has not read yet. None if it is absent, or swept."""
    given = [argument for argument in arguments if "=" in argument and key_of(argument) == key]
    override = given and OverridesParser.create().parse_override(given[-1])
    return override.value() if override and not override.is_sweep_override() else None


def inherited_choices(arguments: Sequence[str]) -> list[str]:
    """The model and embeddings of `init_from`, where the command line chooses none."""
    parent, keys = value_of("init_from", arguments), set(map(key_of, arguments))
    if not parent or "experiment" in keys:
        return []
    keys -= {group for group in _INHERITED if isinstance(value_of(group, arguments), dict)}
    settings = _settings_of(parent)
    chosen = {group: _choice_of(group, settings) for group in _INHERITED if group not in keys}
    return [f"{group}={name}" for group, name in chosen.items() if name]


def _choice_of(group: str, settings: Config) -> str | None:
    """What a plain Trainer has fitted knows only its kind, and not the config that made it."""
    name = settings["names"].get(group)
    name = _CHOICE_OF_KIND.get(name, name)
    is_offered = (CONFIG_DIR / group / f"{name}.yaml").is_file() or name in plugins(group)
    return name if is_offered else None


def with_inherited_values(config: Config, overrides: Sequence[str]) -> Config:
    """Parts of the kind that `init_from` has get its sizes too, unless the command sets them."""
    if not config["init_from"] or "experiment" in map(key_of, overrides):
        return config
    parsed = OverridesParser.create().parse_overrides(list(overrides))
    keys = {key for key, _ in flatten({one.key_or_group: one.value() for one in parsed})}
    if "embeddings.name" in keys:
        keys |= {"embeddings.path", "embeddings.revision"}  # the parent's belong to its own name
    parent, config = _settings_of(config["init_from"]), dict(config)
    for group in (*_INHERITED, "candidates"):
        if _choice_of(group, parent) == config["names"][group]:
            config[group] = _merged(config[group], parent[group], keys, group)
    return config


def _merged(own: Config, parent: Config, keys: set[str], prefix: str) -> Config:
    merged = dict(own)
    for key in own.keys() & parent.keys() - set(_OWN_TO_A_RUN):
        if isinstance(own[key], dict):
            merged[key] = _merged(own[key], parent[key], keys, f"{prefix}.{key}")
        elif f"{prefix}.{key}" not in keys:
            merged[key] = parent[key]
    return merged


def _settings_of(run: object) -> Config:
    path = locate_run(Path(str(run)))
    if (path / METRICS).is_file():
        return read_metrics(path)["settings"]
    with starting_up():
        from mwpsolver.inference.loading import saved_settings

    return saved_settings(path)


def warn_of_idle_settings(config: Config, overrides: Iterable[str]) -> None:
    """They are not refused, because one command line may serve a sweep over several models."""
    with starting_up():
        from mwpsolver.models.learner import Learner

    name, model = config["names"]["model"], find("model", config["model"]["kind"])
    if not issubclass(model, Learner):
        raise ConfigError(f"{model.__name__} must be a subclass of mwpsolver.parts.Solver")
    idle = {key: f"model={name} has none" for key in SHARED if key not in shared_with(config)}
    if not model.takes_steps():
        reason = f"model={name} takes no training steps"
        idle |= dict.fromkeys((*FOR_STEPS, "save_every"), reason)
    elif config["keep"] == "best" and config["data"]["valid_fraction"] == 0:
        idle["keep"] = "data.valid_fraction is 0, unless the data has its own validation part"
    if config["model"].get("search") is False:
        keys = ("limit", "asymmetric", "chain_products", "functions")
        idle |= {f"candidates.{key}": "model.search is false" for key in keys}
    if config["model"].get("neighbours") == 0:
        idle["model.assignments"] = "model.neighbours is 0"
    if config["model"]["kind"] == "propose_rank":
        idle |= _idle_decoder_settings(config["model"])
    data = config["data"]
    if data["kind"] == "file" and data["folds"] not in (1, 1 / (data["test_fraction"] or 1)):
        idle["data.test_fraction"] = f"data.folds={data['folds']} decides the test parts"
    for override in overrides:
        key = key_of(override)
        if reason := idle.get(key) or idle.get(key.partition(".")[0], ""):
            log.warning("warning: %s has no effect, because %s", override, reason)
        elif override.startswith("+") and "." not in key and key not in _known_keys():
            log.warning("warning: mwpsolver does not read %s", key)


def _idle_decoder_settings(model: Config) -> dict[str, str]:
    if not model["decoders"]:
        return dict.fromkeys(("model.beam", "model.training_beam"), "model.decoders is empty")
    if not model["beam"]:
        return dict.fromkeys(("model.decoders", "model.training_beam"), "model.beam is 0")
    is_cut = model["training_beam"] > model["beam"]
    return {"model.training_beam": "model.beam is narrower"} if is_cut else {}


def _known_keys() -> set[str]:
    return {path.name for path in CONFIG_DIR.iterdir()}

"""What a run takes from its parent, the run that `init_from` names: model, embeddings and sizes.

A command line that chooses an `experiment=` inherits no settings, but still has the parent's
revision of an encoder that they share.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mwpsolver.config import CONFIG_DIR
from mwpsolver.config.overrides import key_of, keys_set_by, value_of
from mwpsolver.config.pinning import with_parents_encoder
from mwpsolver.config.plugins import CHOICE_OF_KIND
from mwpsolver.config.schema import Config, TrainConfig
from mwpsolver.runs.folder import checkpoints_of, locate_run
from mwpsolver.runs.formats import METRICS, read_metrics
from mwpsolver.support.errors import RunError
from mwpsolver.support.garbage import starting_up
from mwpsolver.support.registry import plugins

_INHERITED_GROUPS = ("model", "embeddings")
_NEVER_INHERITED = {"optimization", "kernels", "one_spelling", "checksum"}


def inherited_choices(arguments: Sequence[str]) -> list[str]:
    """Return overrides that choose the parent's model and embeddings, where `arguments` do not."""
    parent, keys = value_of("init_from", arguments), set(map(key_of, arguments))
    if not parent or "experiment" in keys:
        return []
    # `model={size:8}` sets values, and chooses no model.
    keys -= {group for group in _INHERITED_GROUPS if isinstance(value_of(group, arguments), dict)}
    settings = _saved_settings(str(parent))
    chosen = {group: _choice(group, settings) for group in _INHERITED_GROUPS if group not in keys}
    return [f"{group}={name}" for group, name in chosen.items() if name]


def with_inherited_values(config: TrainConfig, overrides: Sequence[str]) -> TrainConfig:
    """Copy the parent's settings into a config, except those that `overrides` set.

    This applies to each of the model, the embeddings and the candidate source, if both runs have
    made the same choice for it. A few keys, such as `optimization`, are never copied.
    """
    if not config.init_from:
        return config
    if "experiment" in map(key_of, overrides):
        return with_parents_encoder(config, overrides)
    given = keys_set_by(overrides) | {
        "candidates.limit",
        "candidates.asymmetric",
    }  # never inherited
    if "embeddings.name" in given:
        given |= {"embeddings.path", "embeddings.revision"}  # the parent's belong to its own name
    parent = _saved_settings(config.init_from)
    parts: Config = {
        group: _merged(getattr(config, group), parent[group], given, group)
        for group in (*_INHERITED_GROUPS, "candidates")
        if _choice(group, parent) == config.names[group]
    }
    return with_parents_encoder(replace(config, **parts), overrides)


def _choice(group: str, settings: Config) -> str | None:
    """Name what a saved run chose in a config group, if that is still among the choices."""
    name = settings["names"].get(group)
    name = CHOICE_OF_KIND.get(name, name)  # a model fitted by a plain Trainer knows only its kind
    is_offered = (CONFIG_DIR / group / f"{name}.yaml").is_file() or name in plugins(group)
    return name if is_offered else None


def _merged(own: Config, parent: Config, given: set[str], prefix: str) -> Config:
    """Return `own` with the parent's values, except for the keys in `given` or never inherited."""
    merged = dict(own)
    for key in own.keys() & parent.keys() - _NEVER_INHERITED:
        if isinstance(own[key], dict):
            merged[key] = _merged(own[key], parent[key], given, f"{prefix}.{key}")
        elif f"{prefix}.{key}" not in given:
            merged[key] = parent[key]
    return merged


def _saved_settings(run: str) -> Config:
    """Read a run's settings: from its `metrics.json` if it has one, which needs no torch."""
    path = locate_run(Path(run))
    if (path / METRICS).is_file():
        return read_metrics(path)["settings"]
    with starting_up():
        from mwpsolver.runs.checkpoint import read_checkpoint

    origin = read_checkpoint(checkpoints_of(path)[0]).get("origin")
    if not origin:
        raise RunError(f"{run} was saved before it was trained")
    return origin["settings"]

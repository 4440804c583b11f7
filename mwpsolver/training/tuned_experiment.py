"""Writing the command line of a search, with its winners, as a Hydra experiment."""

from collections.abc import Sequence
from typing import Any

import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser

from mwpsolver.commands.overrides import with_inherited_values
from mwpsolver.config.composing import compose_training
from mwpsolver.config.resolving import CONFIG_DIR
from mwpsolver.support.dotted_keys import flatten, nest


def experiment_file(overrides: Sequence[str]) -> str:
    """Return the text of an experiment that trains what `train` would with these overrides."""
    parsed = OverridesParser.create().parse_overrides(list(overrides))
    choices: dict[str, Any] = {}
    values: dict[str, Any] = {}
    for override in parsed:
        key, value = override.key_or_group, override.value()
        # `model={size:8}` sets values, and is no choice.
        if (CONFIG_DIR / key).is_dir() and not isinstance(value, dict):
            choices[key] = value
        else:
            values |= dict(flatten({key: value}))
    # Hydra wants the experiment that this one extends before the groups that it overrides.
    defaults = [choices.pop("experiment")] if "experiment" in choices else []
    defaults += [{f"override /{group}": choice} for group, choice in choices.items()]
    body = nest(values | _inherited_values(overrides))
    text = yaml.safe_dump({"defaults": defaults} | body, sort_keys=False, allow_unicode=True)
    return f"# @package _global_\n{text}"


def _inherited_values(overrides: Sequence[str]) -> dict[str, Any]:
    """What `init_from` brings along. It has to be written out, as an experiment inherits none."""
    config = compose_training(overrides)
    own = dict(flatten(config))
    inherited = flatten(with_inherited_values(config, overrides))
    return {key: value for key, value in inherited if value != own[key]}

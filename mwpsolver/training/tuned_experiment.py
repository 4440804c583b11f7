"""Writing the command line of a search, with its winners, as a Hydra experiment."""

from collections.abc import Sequence
from typing import Any

import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser

from mwpsolver.config import CONFIG_DIR
from mwpsolver.config.composing import compose_training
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
    """Return the values that `init_from` brings. An experiment inherits none, so it lists them."""
    own = dict(flatten(compose_training(overrides, inherit=False).to_dict()))
    inherited = flatten(compose_training(overrides).to_dict())
    return {key: value for key, value in inherited if value != own[key]}

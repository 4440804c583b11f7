"""Reading and writing Hydra's overrides, the `key=value` words of a command line."""

import sys
from collections.abc import Sequence
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException

from mwpsolver.support.dotted_keys import flatten

MULTIRUN_FLAGS = {"-m", "--multirun"}

_PATH_KEYS = ("run", "output_dir", "init_from", "path", "options", "weights", "facts")
_PATH_LISTS = ("run", "candidates.facts", "imports", "data.train", "data.valid", "data.test")


def key_of(override: str) -> str:
    """Return the key of an override: `trainer.min_epochs` for `+trainer.min_epochs=2`."""
    return override.lstrip("+~").partition("=")[0]


def value_of(key: str, arguments: Sequence[str]) -> Any:
    """Return the value that a command line gives a key, or None if it is absent or swept."""
    given = [argument for argument in arguments if "=" in argument and key_of(argument) == key]
    if not given:
        return None
    override = OverridesParser.create().parse_override(given[-1])
    return None if override.is_sweep_override() else override.value()


def keys_set_by(overrides: Sequence[str]) -> set[str]:
    """Return the dotted keys that overrides set: `model.size` for `model={size:8}` too."""
    parsed = OverridesParser.create().parse_overrides(list(overrides))
    return {key for one in parsed for key, _ in flatten({one.key_or_group: one.value()})}


def quoted(key: str, value: object) -> str:
    """Write an override whose value Hydra takes as text, whatever characters it has."""
    escaped = str(value).replace("'", "\\'")
    return f"{key}='{escaped}'"


def quote_path(override: str) -> str:
    """Quote a path that Hydra's grammar would refuse or misread, such as `题目.csv` or `2024`.

    Any other argument of the command line comes back as it is.
    """
    key, _, value = override.partition("=")
    if value[:1] + value[-1:] == "[]" and key in _PATH_LISTS:
        if {"'", '"'} & set(value):
            return override
        items = (quoted("", item.strip())[1:] for item in value[1:-1].split(",") if item.strip())
        return f"{key}=[{','.join(items)}]"
    if key.rpartition(".")[2].lstrip("+") not in _PATH_KEYS or value in ("", "null"):
        return override
    if key in ("data.options", "data.weights"):  # a mixture's, which are no paths
        return override
    try:
        parsed = OverridesParser.create().parse_override(override)
        sweeping = parsed.is_sweep_override() and MULTIRUN_FLAGS & set(sys.argv)
        if sweeping or isinstance(parsed.value(), str) or value[0] in "'\"":
            return override
    except HydraException:
        pass
    return quoted(key, value)

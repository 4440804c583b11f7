"""Turning a `_target_` into a class, in a way that is safe for someone else's run.

`hydra.utils.instantiate` calls whatever a target names. Here it can only be a subclass of one of
our own bases, and nothing outside this package is imported on its account.
"""

import importlib
from collections.abc import Iterator
from contextlib import suppress

from mwpsolver.errors import ConfigError

_OWN_MODULES = tuple(
    f"mwpsolver.{it}." for it in ("models", "nn.embeddings", "candidates", "corpora")
)


def find_class(target: str, *bases: type) -> type:
    module = target.rpartition(".")[0]
    if module.startswith(_OWN_MODULES):
        with suppress(ModuleNotFoundError):  # reported below
            importlib.import_module(module)
    for known in _with_subclasses(*bases):
        if f"{known.__module__}.{known.__qualname__}" == target:
            return known
    raise ConfigError(
        f"refusing to build {target!r}: it is not a part of mwpsolver. "
        "If the class is your own, import it before loading the run."
    )


def import_targets(config: object) -> None:
    """Import the modules that a config names. Only for the user's own config."""
    if isinstance(config, dict):
        if module := str(config.get("_target_", "")).rpartition(".")[0]:
            try:
                importlib.import_module(module)
            except ModuleNotFoundError as error:
                raise ConfigError(f"cannot import {config['_target_']}: {error}") from error
        for value in config.values():
            import_targets(value)


def _with_subclasses(*classes: type) -> Iterator[type]:
    for base in classes:
        yield base
        yield from _with_subclasses(*base.__subclasses__())

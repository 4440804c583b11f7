"""Running a Hydra application whose mistakes end in one line."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import hydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException, MissingConfigException
from omegaconf import DictConfig
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException

from mwpsolver.commands.terminal import friendly_errors, show_messages
from mwpsolver.errors import ConfigError
from mwpsolver.runs.config import CONFIG_DIR, quoted

_MULTIRUN = {"-m", "--multirun"}
_PATH_KEYS = ("run", "output_dir", "init_from", "path", "options", "weights", "facts")


def launch(config_name: str, task: Callable[[DictConfig], object]) -> None:
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, where it would print and exit
    # Hydra takes -m before or after the overrides, but not between them.
    sys.argv[1:] = sorted(map(quote_path, sys.argv[1:]), key=lambda it: it not in _MULTIRUN)
    with hydra_errors():
        hydra.main(str(CONFIG_DIR), config_name, version_base="1.3")(task)()


@contextmanager
def hydra_errors() -> Iterator[None]:
    show_messages()
    with friendly_errors():
        try:
            yield
        except (HydraException, OmegaConfBaseException) as error:
            raise ConfigError(explain(error)) from error


def quote_path(override: str) -> str:
    """Quote a path that Hydra's grammar would refuse or misread, such as `题目.csv` or `2024`."""
    key, _, value = override.partition("=")
    if key.rpartition(".")[2].lstrip("+") not in _PATH_KEYS or value in ("", "null"):
        return override
    if value[0] + value[-1] == "[]" and key in ("run", "candidates.facts"):
        if {"'", '"'} & set(value):
            return override
        items = (quoted("", it.strip())[1:] for it in value[1:-1].split(",") if it.strip())
        return f"{key}=[{','.join(items)}]"
    try:
        parsed = OverridesParser.create().parse_override(override)
        sweeping = parsed.is_sweep_override() and _MULTIRUN & set(sys.argv)
        if sweeping or isinstance(parsed.value(), str) or value[0] in "'\"":
            return override
    except HydraException:
        pass
    return quoted(key, value)


def explain(error: Exception) -> str:
    if isinstance(error, MissingConfigException) and error.options:
        group, _, name = str(error.missing_cfg_file).rpartition("/")
        return f"unknown {group} {name!r}; choose from {', '.join(error.options)}"
    if isinstance(error, MissingMandatoryValue):
        return f"{error.full_key} must be given, as in {error.full_key}=..."
    cause = str(error).strip().splitlines()[0]
    return f"{cause}; to sweep over values, add -m" if cause.startswith("Ambiguous") else cause

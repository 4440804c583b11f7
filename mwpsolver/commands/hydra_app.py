"""Running a Hydra application whose mistakes end in one line."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import hydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from mwpsolver.commands.overrides import value_of
from mwpsolver.commands.terminal import friendly_errors, show_messages
from mwpsolver.commands.threads import let_idle_threads_sleep
from mwpsolver.config.composing import explain, offer_plugins
from mwpsolver.config.resolving import CONFIG_DIR, quoted
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import import_plugins

_MULTIRUN = {"-m", "--multirun"}
_PATH_KEYS = ("run", "output_dir", "init_from", "path", "options", "weights", "facts")
_PATH_LISTS = ("run", "candidates.facts", "imports", "data.train", "data.valid", "data.test")


def launch(
    config_name: str,
    task: Callable[[DictConfig], object],
    implied: Callable[[Sequence[str]], list[str]] = lambda _: [],
) -> None:
    """`implied` gives the overrides that follow from the others."""
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, where it would print and exit
    let_idle_threads_sleep()
    with hydra_errors():
        arguments = list(map(quote_path, sys.argv[1:]))
        import_named_plugins(arguments)
        # Hydra takes its overrides in one stretch, and -m before or after them.
        first = next((at for at, word in enumerate(arguments) if _is_override(word)), 0)
        arguments[first:first] = implied(arguments)
        sys.argv[1:] = sorted(arguments, key=lambda argument: argument not in _MULTIRUN)
        hydra.main(str(CONFIG_DIR), config_name, version_base="1.3")(task)()


def import_named_plugins(arguments: Sequence[str]) -> None:
    """Before a config is composed, so that their classes are among the choices."""
    import_plugins(value_of("imports", arguments) or [])
    offer_plugins()


def _is_override(argument: str) -> bool:
    return "=" in argument and not argument.startswith("-")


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
        sweeping = parsed.is_sweep_override() and _MULTIRUN & set(sys.argv)
        if sweeping or isinstance(parsed.value(), str) or value[0] in "'\"":
            return override
    except HydraException:
        pass
    return quoted(key, value)

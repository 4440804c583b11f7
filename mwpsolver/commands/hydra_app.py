"""Running a Hydra application so that a user's mistake gives one line, and no traceback."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import hydra
from hydra.errors import HydraException
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from mwpsolver.commands.terminal import friendly_errors, let_idle_threads_sleep, show_messages
from mwpsolver.config import CONFIG_DIR
from mwpsolver.config.composing import explain
from mwpsolver.config.overrides import MULTIRUN_FLAGS, quote_path, value_of
from mwpsolver.config.plugins import offer_plugins
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import import_plugins


def launch(
    config_name: str,
    task: Callable[[DictConfig], object],
    implied: Callable[[Sequence[str]], list[str]] = lambda _: [],
) -> None:
    """Run a Hydra application on this process's command line.

    Args:
        config_name: Its primary config, in `conf/`.
        task: Called with the composed config of the run, or of each job of a sweep.
        implied: Gives, for a command line, further overrides that follow from it.
    """
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hydra then raises, where it would print and exit
    let_idle_threads_sleep()
    with hydra_errors():
        arguments = list(map(quote_path, sys.argv[1:]))
        import_named_plugins(arguments)
        # Hydra takes its overrides in one stretch, and -m before or after them.
        is_override = ["=" in word and not word.startswith("-") for word in arguments]
        first = is_override.index(True) if any(is_override) else 0
        arguments[first:first] = implied(arguments)
        sys.argv[1:] = sorted(arguments, key=lambda argument: argument not in MULTIRUN_FLAGS)
        if {"-c", "--cfg"} & set(arguments):
            sys.argv.append(
                "--resolve"
            )  # it shows the values, and not how they refer to each other
        hydra.main(str(CONFIG_DIR), config_name, version_base="1.3")(task)()


def import_named_plugins(arguments: Sequence[str]) -> None:
    """Import what `imports=` names, so that its classes are choices when the config is composed."""
    import_plugins(value_of("imports", arguments) or [])
    offer_plugins()


@contextmanager
def hydra_errors() -> Iterator[None]:
    """End a user's mistake, also one that Hydra finds, with a message and no traceback."""
    show_messages()
    with friendly_errors():
        try:
            yield
        except (HydraException, OmegaConfBaseException) as error:
            raise ConfigError(explain(error)) from error

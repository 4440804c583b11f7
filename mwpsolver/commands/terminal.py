"""What every command does alike: messages, errors, exit codes and threads."""

import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mwpsolver.support.errors import MwpError

# libgomp, on Linux, can spin for some microseconds first, which bridges the gaps within a step.
_THREAD_WAITING = {"OMP_WAIT_POLICY": "PASSIVE", "GOMP_SPINCOUNT": "1000"}


def let_idle_threads_sleep() -> None:
    """Have torch's idle threads sleep and not spin, unless the environment already decides that.

    Call this before torch is imported. When another job shares the cores, a spinning thread takes
    time from the very thread that it waits for.
    """
    if not _THREAD_WAITING.keys() & os.environ.keys():
        os.environ.update(_THREAD_WAITING)


def show_messages() -> None:
    """Send the package's log to stderr, and have stdout escape characters that it cannot encode."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    log = logging.getLogger("mwpsolver")
    log.handlers[:] = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False


@contextmanager
def friendly_errors() -> Iterator[None]:
    """End a user's mistake with its message and a non-zero exit code, without a traceback."""
    try:
        yield
    except MwpError as error:
        sys.exit("error: " + printable(str(error), keep="\n"))
    except BrokenPipeError:  # the reader of our output, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt as stop:
        print(f"\nStopped. {stop}".rstrip(), file=sys.stderr)
        sys.exit(130)


def printable(text: str, keep: str = "") -> str:
    """Escape the characters with which a text could control a terminal, except those in `keep`.

    Tabs, line breaks and other white space become spaces.
    """

    def shown(character: str) -> str:
        if character.isprintable() or character in keep:
            return character
        return " " if character.isspace() else ascii(character)[1:-1]

    return "".join(map(shown, text))

"""Messages, errors and exit codes, alike in every command."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mwpsolver.errors import MwpError


def show_messages() -> None:
    """Send the package's log to stderr; stdout is for results."""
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
    """Text that cannot move the cursor, change colours or reverse its direction."""
    return "".join(
        it if it.isprintable() or it in keep else " " if it.isspace() else ascii(it)[1:-1]
        for it in text
    )

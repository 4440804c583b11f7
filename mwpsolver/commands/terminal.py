"""Messages, errors, exit codes and output files, alike in every command."""

import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from mwpsolver.support.errors import ConfigError, MwpError


def show_messages() -> None:
    """Send the package's log to stderr; stdout is for results, and escapes what it cannot show."""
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
    """Text that cannot move the cursor, change colours or reverse its direction."""

    def shown(character: str) -> str:
        if character.isprintable() or character in keep:
            return character
        return " " if character.isspace() else ascii(character)[1:-1]

    return "".join(map(shown, text))


def check_is_new(output: Path) -> None:
    if output.exists():
        raise ConfigError(f"{output} exists; choose another --output, or remove it")


def new_file(output: Path, for_spreadsheet: bool) -> TextIO:
    # Without the byte order mark, Excel reads a CSV file in the local encoding.
    return output.open("x", encoding="utf-8-sig" if for_spreadsheet else "utf-8", newline="")

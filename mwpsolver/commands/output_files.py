"""Writing a command's `--output` so that no file is lost, and none is left half written."""

import io
import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, TextIO

from mwpsolver.support.errors import ConfigError, DataError
from mwpsolver.support.storage import replace_atomically

_NAMES_OF_OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def standard_output(as_utf8: bool) -> AbstractContextManager[TextIO]:
    """Give stdout in the place of a file. `as_utf8` is for a format that has no escapes."""
    if as_utf8 and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    return nullcontext(sys.stdout)


def check_is_new(output: Path, overwrite: bool = False, inputs: Iterable[Path] = ()) -> None:
    """Refuse an `--output` that may not or cannot be written, before any work is done.

    Args:
        output: The file to write. A pipe or a device such as `/dev/null` is always allowed.
        overwrite: Whether a file that exists may be replaced.
        inputs: The command's own inputs, which are never replaced, under any of their names.
    """
    is_device = output.is_char_device()  # such as a terminal, which may well be stdin too
    if not is_device and any(is_same_file(output, path) for path in inputs):
        raise ConfigError(
            f"{output} is one of the sources, or a run's record in them; choose another --output"
        )
    if _is_stream(output):
        return
    if output.exists() and not output.is_file():
        raise ConfigError(f"{output} is a folder or a disk; --output takes the name of a file")
    if os.path.lexists(output) and not overwrite:
        raise ConfigError(f"{output} exists; choose another --output, or add --overwrite")
    folder = next(parent for parent in _followed(output).parents if parent.exists())
    if not folder.is_dir():
        raise ConfigError(f"cannot write {output}: {folder} is not a folder")
    for place in filter(Path.exists, (folder, output)):
        if not os.access(place, os.W_OK):
            raise ConfigError(f"cannot write {output}: {place} is read-only")


def is_same_file(first: Path, second: Path) -> bool:
    """Tell whether the paths `first` and `second` lead to one file, through any kind of link."""
    if first.exists() and second.exists():
        return first.samefile(second)
    return _followed(first) == _followed(second)


@contextmanager
def new_file(output: Path, for_spreadsheet: bool, overwrite: bool = False) -> Iterator[TextIO]:
    """Open a UTF-8 file that appears, whole, only if the `with` block ends without an error.

    Args:
        output: The file to write, whose folder is created if need be. A pipe or a device is
            written to directly, as stdout is.
        for_spreadsheet: Whether to add a byte order mark, without which Excel reads a CSV file in
            the local encoding.
        overwrite: Whether to replace a file that is there.
    """
    is_stream = _is_stream(output)
    encoding = "utf-8-sig" if for_spreadsheet and not is_stream else "utf-8"
    with output.open("ab") if is_stream else _whole_file(output, overwrite) as file:
        # The name keeps the wrapper alive: collecting it would close `file` before it is moved.
        text = io.TextIOWrapper(file, encoding, newline="", write_through=True)
        yield text


@contextmanager
def _whole_file(output: Path, overwrite: bool) -> Iterator[BinaryIO]:
    target = _followed(output)  # so that a link stays one
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _unwinding_on_signals(), replace_atomically(target, overwrite) as file:
            yield file
    except FileExistsError:
        raise DataError(f"{output} has appeared meanwhile, and is left as it is") from None
    except OSError as error:
        raise DataError(f"{output} was not written: {error.strerror or error}") from error


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Have `kill` and a closed terminal raise `SystemExit`, so that drafts are removed."""
    with ExitStack() as stack:
        for stop in signal.Signals:
            if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
                signal.signal(stop, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, stop, signal.SIG_DFL)
        yield


def _is_stream(output: Path) -> bool:
    """Tell whether a path is a pipe, a device, or a name of a file that the shell has opened."""
    is_open = output.as_posix().startswith(_NAMES_OF_OPEN_FILES)
    return output.is_fifo() or output.is_char_device() or (is_open and output.exists())


def _followed(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `Path.resolve` raises RuntimeError on a loop of links

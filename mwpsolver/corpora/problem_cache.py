"""A disk cache of parsed problems and their candidates, which a change of our code invalidates."""

import logging
import os
import pickle
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from mwpsolver.support.errors import DataError
from mwpsolver.support.garbage import collector_paused
from mwpsolver.support.storage import cache_folder, digest, file_digest, replace_atomically

log = logging.getLogger(__name__)

T = TypeVar("T")

ROOT = Path(__file__).parents[1]
READING_PACKAGES = ("candidates", "corpora", "files", "problems", "equations", "support")
"""The packages that can shape a problem or its candidates."""
_LIBRARIES = ("rjieba", "text2num", "cn2an")
_MOST_BYTES = 2 << 30  # of all entries together
_CHECKSUM_BYTES = 4
_UNWRITABLE = "The cache cannot keep %s for later runs: %s"


def cached(name: str, key: Iterable[str], read: Callable[[], T]) -> T:
    """Load problems or candidates from the cache, or read and store them if they are not there.

    Of parallel jobs, one reads them, and the others wait for it. A cache that cannot be written
    only costs time, and gives a warning.

    Args:
        name: Says what they are, such as a data set's name. With it the file name starts.
        key: What they depend on apart from our code, such as the files' checksum.
        read: Reads them. It runs again whenever `key` or `code_digest` has changed.
    """
    file_name = f"{name}-{digest(*key, code_digest(ROOT))[:24]}.pickle"
    with collector_paused():
        try:
            path = cache_folder("problems") / file_name
            held = FileLock(f"{path}.lock").acquire()
        except (DataError, OSError) as error:
            log.warning(_UNWRITABLE, name, error)
            return read()
        with held:
            if stored := _load(path):
                return pickle.loads(stored)  # our own file, in the user's own cache
            result = read()
            try:
                _store(path, pickle.dumps(result))
            except OSError as error:
                log.warning(_UNWRITABLE, name, error)
            return result


@cache
def code_digest(root: Path, packages: tuple[str, ...] = READING_PACKAGES) -> str:
    """Hash every file of the `packages` under `root`, and the text libraries' versions."""
    paths = sorted(path for name in packages for path in (root / name).rglob("*"))
    files = [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]
    return digest(*map(file_digest, files), *map(version, _LIBRARIES))


def _load(path: Path) -> bytes | None:
    """Return an entry's content, and mark it as used. None if it is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):  # it is another user's
        os.utime(path)
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return content if checksum == _checksum(content) else None


def _store(path: Path, content: bytes) -> None:
    """Write an entry. Delete those that were used longest ago, if there is no room for them."""
    with replace_atomically(path) as file:
        file.write(_checksum(content) + content)
    with suppress(OSError):  # another job is deleting them too
        room = _MOST_BYTES - len(content)
        others = (entry for entry in path.parent.glob("*.pickle") if entry != path)
        for entry in sorted(others, key=os.path.getmtime, reverse=True):
            room -= entry.stat().st_size
            if room < 0:
                entry.unlink()
                Path(f"{entry}.lock").unlink(missing_ok=True)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)

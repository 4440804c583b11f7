"""A disk cache of parsed problems and their candidates, which a change of our code invalidates."""

import os
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from mwpsolver.support.garbage import collector_paused
from mwpsolver.support.storage import cache_folder, digest, file_digest, replace_atomically

T = TypeVar("T")

FOLDER = "problems"
ROOT = Path(__file__).parents[1]
READING_PACKAGES = ("candidates", "corpora", "files", "problems", "equations", "support")
"""The packages that can shape a problem or its candidates."""
_LIBRARIES = ("rjieba", "text2num", "cn2an")
_KEY_LENGTH = 24
_MOST_OF_A_NAME = 16


def cached(name: str, key: Iterable[str], read: Callable[[], T]) -> T:
    """Load problems or candidates from the cache, or read and store them if they are not there.

    Of parallel jobs, one reads them, and the others wait for it. Only the latest entries of each
    name are kept.

    Args:
        name: Says what they are, such as a data set's name. With it the file name starts.
        key: What they depend on apart from our code, such as the files' checksum.
        read: Reads them. It runs again whenever `key` or `code_digest` has changed.
    """
    version_key = digest(*key, code_digest(ROOT))
    path = cache_folder(FOLDER) / f"{name}-{version_key[:_KEY_LENGTH]}.pickle"
    with collector_paused(), FileLock(f"{path}.lock"):
        try:
            return pickle.loads(path.read_bytes())  # our own file, in the user's own cache
        except (OSError, EOFError, pickle.UnpicklingError):
            result = read()
            with replace_atomically(path) as file:
                pickle.dump(result, file)
            _delete_oldest(path.parent.glob(f"{name}-{'?' * _KEY_LENGTH}.pickle"))
            return result


def _delete_oldest(entries: Iterable[Path]) -> None:
    with suppress(OSError):  # another job is deleting them, or has one open
        for entry in sorted(entries, key=os.path.getmtime)[:-_MOST_OF_A_NAME]:
            entry.unlink()


@cache
def code_digest(root: Path, packages: tuple[str, ...] = READING_PACKAGES) -> str:
    """Hash every file of the `packages` under `root`, and the text libraries' versions."""
    paths = sorted(path for name in packages for path in (root / name).rglob("*"))
    files = [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]
    return digest(*map(file_digest, files), *map(version, _LIBRARIES))

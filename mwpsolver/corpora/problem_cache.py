"""A disk cache of tokenized and parsed problems, which a change of our code invalidates."""

import pickle
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import collector_paused
from mwpsolver.support.storage import cache_folder, digest, file_digest, replace_atomically

READING_PACKAGES = ("corpora", "files", "problems", "equations", "support")
"""The packages that can shape a problem: `corpora`, and all that it imports."""
_LIBRARIES = ("rjieba", "text2num", "cn2an")


def cached_problems(
    name: str, key: Iterable[str], read: Callable[[], list[Problem]]
) -> list[Problem]:
    """Load a data set's problems from the cache, or read and store them if they are not there.

    Args:
        name: The data set's name, with which the name of the cache file starts.
        key: What the problems depend on apart from our code, such as the files' checksum.
        read: Reads the problems. It runs again whenever `key` or `code_digest` has changed.
    """
    version_key = digest(*key, code_digest(Path(__file__).parents[1]))
    path = cache_folder("problems") / f"{name}-{version_key[:24]}.pickle"
    with collector_paused(), FileLock(f"{path}.lock"):
        try:
            return pickle.loads(path.read_bytes())  # our own file, in the user's own cache
        except (OSError, EOFError, pickle.UnpicklingError):
            problems = read()
            with replace_atomically(path) as file:
                pickle.dump(problems, file)
            return problems


@cache
def code_digest(root: Path) -> str:
    """Hash every file of the `READING_PACKAGES` under `root`, and the text libraries' versions."""
    paths = sorted(path for name in READING_PACKAGES for path in (root / name).rglob("*"))
    files = [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]
    return digest(*map(file_digest, files), *map(version, _LIBRARIES))

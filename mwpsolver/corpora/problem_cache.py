"""Keeping a data set's prepared problems on disk, under a key that follows the code."""

import pickle
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from mwpsolver.problems.problem import Problem
from mwpsolver.support.garbage import collector_paused
from mwpsolver.support.storage import cache_folder, digest, file_digest, replace_atomically

_PACKAGE = Path(__file__).parents[1]
_SHAPE_EVERY_PROBLEM = ("equations", "problems", "files", "support")
_LIBRARIES = ("rjieba", "text2num", "cn2an")
_IMPORT = re.compile(r"^\s*from mwpsolver\.corpora(?:\.(\w+)| import (\([^)]*|.*))", re.MULTILINE)


def cached_problems(
    name: str, module: str, key: Iterable[str], read: Callable[[], list[Problem]]
) -> list[Problem]:
    """What `read` gives. It runs again when `key`, or the code behind `module`, has changed."""
    path = cache_folder("problems") / f"{name}-{digest(*key, _reader_digest(module))[:24]}.pickle"
    with collector_paused(), FileLock(f"{path}.lock"):
        try:
            return pickle.loads(path.read_bytes())  # our own file, in the user's own cache
        except (OSError, EOFError, pickle.UnpicklingError):
            problems = read()
            with replace_atomically(path) as file:
                pickle.dump(problems, file)
            return problems


@cache
def _reader_digest(module: str) -> str:
    return digest(*map(file_digest, shaping_files(module)), *map(version, _LIBRARIES))


def shaping_files(module: str, package: Path = _PACKAGE) -> list[Path]:
    """The code and data that can shape the problems which a module of ours reads.

    These are its own, those of all that it imports from `corpora`, and what every problem passes
    through. A subpackage counts as a whole.
    """
    parts = module.split(".")[1:]
    pending = _files_of(package.joinpath(*parts[:2]))
    found = {file for name in _SHAPE_EVERY_PROBLEM for file in _files_of(package / name)}
    while pending:
        file = pending.pop()
        if file not in found and file.suffix == ".py":
            for submodule, names in _IMPORT.findall(file.read_text(encoding="utf-8")):
                for name in re.findall(r"\w+", submodule or names):
                    pending += _files_of(package / "corpora" / name)
        found.add(file)
    return sorted(found)


def _files_of(module: Path) -> list[Path]:
    """A package's files, or a module and the data files that share its name."""
    paths = module.rglob("*") if module.is_dir() else module.parent.glob(f"{module.name}.*")
    return [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]

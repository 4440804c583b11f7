"""Claiming a run folder, so that no run overwrites or mixes with another."""

import logging
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from mwpsolver.config.resolving import settings_in_use
from mwpsolver.runs.formats import CHECKPOINT, CONFIG, ENSEMBLE, METRICS, PREDICTIONS, PROGRESS
from mwpsolver.runs.migrations import upgrade_settings
from mwpsolver.support.errors import MwpError, RunError
from mwpsolver.support.storage import write_text

log = logging.getLogger(__name__)

_BUNDLED = Path(__file__).parents[1] / "bundled"
_LOCK = ".lock"
_REPLACED = ".replaced"
_HEADER = "# The resolved config of an mwpsolver run. Data checksum: "
# In the order of removal: first what marks a run as finished, last what marks it as ours.
_OWN_FILES = (METRICS, PREDICTIONS, CHECKPOINT, PROGRESS, ENSEMBLE, "logs", "checkpoints", CONFIG)


def new_folder(parent: Path, stem: str) -> Path:
    """Create a folder that nobody else has, named by the time."""
    name = f"{stem}-{time.strftime('%Y%m%d-%H%M%S')}"
    for attempt in count(1):
        folder = parent / (name if attempt == 1 else f"{name}-{attempt}")
        try:
            _create(folder, exist_ok=False)
            break
        except FileExistsError:
            continue
    return folder


def locate_run(run: Path) -> Path:
    """A path as it is, or the run that ships with the package under that name."""
    bundled = _BUNDLED / run
    is_bundled = len(run.parts) == 1 and not run.exists() and (bundled / CHECKPOINT).is_file()
    return bundled if is_bundled else run.expanduser()


def fold_folders(folder: Path) -> list[Path]:
    found = [path for path in folder.glob("fold*") if re.fullmatch(r"fold\d+", path.name)]
    return sorted(found, key=lambda path: int(path.name.removeprefix("fold")))


@contextmanager
def claim(folder: Path, config: dict[str, Any], data_checksum: str) -> Iterator[None]:
    """Hold a folder for this run: an empty one, or one that it may `resume` or `overwrite`."""
    if folder.is_file():
        raise RunError(f"output_dir {folder} is a file")
    _create(folder, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout:
        raise RunError(f"another run is writing to {folder}") from None
    except OSError as error:
        raise RunError(f"cannot write to {folder}: {error.strerror}") from error
    try:
        with lock:
            _make_room(folder, config, data_checksum)
            dumped = yaml.safe_dump(config, sort_keys=False, allow_unicode=True)
            write_text(folder / CONFIG, f"{_HEADER}{data_checksum}\n{dumped}")
            try:
                yield
            except MwpError:
                _withdraw(folder)
                raise
            shutil.rmtree(folder / _REPLACED, ignore_errors=True)
    finally:
        if (folder / _REPLACED).is_dir():
            log.warning("The run that was to be overwritten is kept in %s", folder / _REPLACED)
        elif {path.name for path in folder.iterdir()} <= {_LOCK}:
            shutil.rmtree(folder)  # only now, because Windows cannot delete an open lock


def _own_files(folder: Path) -> list[Path]:
    files = [folder / name for name in _OWN_FILES if (folder / name).exists()]
    return sorted([*files, *fold_folders(folder)], key=lambda path: path.name == CONFIG)


def _remove(paths: list[Path]) -> None:
    for path in paths:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def _withdraw(folder: Path) -> None:
    """After a mistake that let nothing be trained, put the folder back as it was."""
    places = folder, *fold_folders(folder)
    if any((place / name).exists() for place in places for name in (CHECKPOINT, PROGRESS, METRICS)):
        return
    _remove(_own_files(folder))
    for path in _own_files(folder / _REPLACED):
        path.rename(folder / path.name)
    shutil.rmtree(folder / _REPLACED, ignore_errors=True)


def _create(folder: Path, exist_ok: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=exist_ok)
    except OSError as error:
        if isinstance(error, FileExistsError) and folder.is_dir():
            raise
        raise RunError(f"cannot create {folder}: {error.strerror}") from error


def _make_room(folder: Path, config: dict[str, Any], data_checksum: str) -> None:
    if all(path.name.startswith(".") for path in folder.iterdir()):
        return
    saved = (folder / CONFIG).read_text("utf-8", "replace") if (folder / CONFIG).is_file() else ""
    if not saved.startswith(_HEADER):
        raise RunError(f"{folder} holds files that are not a run; choose another output_dir")
    if config.get("overwrite"):
        # The old run is only set aside until the new one has finished.
        if (folder / _REPLACED).is_dir() and not (folder / METRICS).is_file():
            _remove(_own_files(folder))  # an earlier attempt to replace it
        else:
            shutil.rmtree(folder / _REPLACED, ignore_errors=True)
        (folder / _REPLACED).mkdir(exist_ok=True)
        for path in _own_files(folder):
            path.rename(folder / _REPLACED / path.name)
    elif not config.get("resume"):
        ways = "resume=true or overwrite=true" if "resume" in config else "overwrite=true"
        raise RunError(f"{folder} already holds a run. Choose another output_dir, or add {ways}.")
    elif not saved.startswith(_HEADER + data_checksum):
        raise RunError(f"cannot resume {folder}: its data has changed since it started")
    elif changed := _differences(settings_in_use(read_config(folder)), settings_in_use(config)):
        raise RunError(f"cannot resume {folder} with other settings: {'; '.join(changed[:3])}")
    for draft in (*folder.glob(".*.part"), *folder.glob("fold*/.*.part")):
        draft.unlink()  # left by a kill during a write


def read_config(folder: Path) -> dict[str, Any]:
    """Plain values only: no interpolation is resolved, and no `_target_` is called."""
    try:
        config = yaml.safe_load((folder / CONFIG).read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise RunError(f"cannot read {folder / CONFIG}") from error
    if not isinstance(config, dict):
        raise RunError(f"{folder / CONFIG} is damaged")
    return upgrade_settings(config)


def _differences(saved: dict[str, Any], asked: dict[str, Any], prefix: str = "") -> list[str]:
    found = []
    for key in saved | asked:
        value = saved.get(key)
        if isinstance(value, dict) and isinstance(asked.get(key), dict):
            found += _differences(value, asked[key], f"{prefix}{key}.")
        elif value != asked.get(key):
            found.append(f"{prefix}{key} was {value} and is {asked.get(key)}")
    return found

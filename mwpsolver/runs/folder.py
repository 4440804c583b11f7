"""Run folders: finding their checkpoints, and claiming one so that no run harms another."""

import logging
import re
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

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
    """Create a folder in `parent` that no other run has, named by `stem` and the time."""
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
    """Return the path of a run that a user names."""
    return _BUNDLED / run if is_bundled(run) else run.expanduser()


def is_bundled(run: Path) -> bool:
    """Tell whether a name such as `school` means a bundled run, as it does unless it is a path."""
    return len(run.parts) == 1 and not run.exists() and (_BUNDLED / run / CHECKPOINT).is_file()


def fold_folders(folder: Path) -> list[Path]:
    """List a run's subfolders `fold0`, `fold1` and so on, by their number."""
    found = [path for path in folder.glob("fold*") if re.fullmatch(r"fold\d+", path.name)]
    return sorted(found, key=lambda path: int(path.name.removeprefix("fold")))


def checkpoints_of(run: Path) -> list[Path]:
    """List a run's checkpoints: `run` itself if it is a file, else its own or one for each fold."""
    if run.is_file():
        return [run]
    if not run.is_dir():
        raise RunError(f"no such run: {run}")
    if (run / CHECKPOINT).is_file():
        return [run / CHECKPOINT]
    if (run / CONFIG).is_file() and not (run / METRICS).is_file():
        raise RunError(f"{run} has not finished training; go on with resume=true")
    if (run / ENSEMBLE).is_dir():
        raise RunError(f"{run} is a calibrated ensemble, which only `solve` opens, and by itself")
    if folds := fold_folders(run):
        return [checkpoint for fold in folds for checkpoint in checkpoints_of(fold)]
    raise RunError(f"{run} is not a run: it has no {CHECKPOINT}")


@contextmanager
def claim(
    folder: Path, config: dict[str, Any], data_checksum: str, deciding: Collection[str] = ()
) -> Iterator[None]:
    """Lock a folder for the length of a run, and write the run's config into it.

    If the run is refused before anything has been trained, the folder is put back as it was.

    Args:
        folder: It must be new or empty, unless `config` says `resume` or `overwrite`.
        config: The run's whole config, as plain values.
        data_checksum: The checksum of the run's data. Resuming is refused if it has changed.
        deciding: The keys of `config` that decide the result. Resuming is refused if any of their
            values has changed.
    """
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
            _make_room(folder, config, data_checksum, deciding)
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


def own_files(folder: Path) -> list[Path]:
    """List what a run has written in a folder, in the order in which it may be removed."""
    files = [folder / name for name in _OWN_FILES if (folder / name).exists()]
    return sorted([*files, *fold_folders(folder)], key=lambda path: path.name == CONFIG)


def _remove(paths: list[Path]) -> None:
    for path in paths:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def _withdraw(folder: Path) -> None:
    """Put the folder back as it was before the claim, unless something has been trained."""
    places = folder, *fold_folders(folder)
    if any((place / name).exists() for place in places for name in (CHECKPOINT, PROGRESS, METRICS)):
        return
    _remove(own_files(folder))
    for path in own_files(folder / _REPLACED):
        path.rename(folder / path.name)
    shutil.rmtree(folder / _REPLACED, ignore_errors=True)


def _create(folder: Path, exist_ok: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=exist_ok)
    except OSError as error:
        if isinstance(error, FileExistsError) and folder.is_dir():
            raise
        raise RunError(f"cannot create {folder}: {error.strerror}") from error


def holds_run(folder: Path) -> bool:
    """Tell whether a folder has the config of a run, finished or not."""
    return (folder / CONFIG).is_file() and _config_text(folder).startswith(_HEADER)


def _config_text(folder: Path) -> str:
    return (folder / CONFIG).read_text("utf-8", "replace")


def _make_room(
    folder: Path, config: dict[str, Any], data_checksum: str, deciding: Collection[str]
) -> None:
    """Set an earlier run aside, or check that it can be resumed, or refuse the folder."""
    if all(path.name.startswith(".") for path in folder.iterdir()):
        return
    if not holds_run(folder):
        raise RunError(f"{folder} holds files that are not a run; choose another output_dir")
    if config.get("overwrite"):
        # The old run is only set aside until the new one has finished.
        if (folder / _REPLACED).is_dir() and not (folder / METRICS).is_file():
            _remove(own_files(folder))  # an earlier attempt to replace it
        else:
            shutil.rmtree(folder / _REPLACED, ignore_errors=True)
        (folder / _REPLACED).mkdir(exist_ok=True)
        for path in own_files(folder):
            path.rename(folder / _REPLACED / path.name)
    elif not config.get("resume"):
        ways = "resume=true or overwrite=true" if "resume" in config else "overwrite=true"
        raise RunError(f"{folder} already holds a run. Choose another output_dir, or add {ways}.")
    elif not _config_text(folder).startswith(_HEADER + data_checksum):
        raise RunError(f"cannot resume {folder}: its data has changed since it started")
    elif changed := _differences(read_config(folder), config, deciding):
        raise RunError(f"cannot resume {folder} with other settings: {'; '.join(changed[:3])}")
    for draft in (*folder.glob(".*.part"), *folder.glob("fold*/.*.part")):
        draft.unlink()  # left by a kill during a write


def read_config(folder: Path) -> dict[str, Any]:
    """Read a saved config as plain values: nothing in it is resolved, imported or called."""
    try:
        config = yaml.safe_load((folder / CONFIG).read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise RunError(f"cannot read {folder / CONFIG}") from error
    if not isinstance(config, dict):
        raise RunError(f"{folder / CONFIG} is damaged")
    return upgrade_settings(config)


def _differences(
    saved: dict[str, Any], asked: dict[str, Any], keys: Collection[str], prefix: str = ""
) -> list[str]:
    """Describe each setting under `keys` whose value differs, as in `seed was 0 and is 1`."""
    found = []
    for key in keys:
        before, now = saved.get(key), asked.get(key)
        if isinstance(before, dict) and isinstance(now, dict):
            found += _differences(before, now, before | now, f"{prefix}{key}.")
        elif before != now:
            found.append(f"{prefix}{key} was {before} and is {now}")
    return found

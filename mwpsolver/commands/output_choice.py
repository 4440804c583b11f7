"""Deciding the format of an `--output` by its suffix, and listing the files it may not replace."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from mwpsolver.runs.folder import holds_run, own_files
from mwpsolver.runs.formats import CONFIG, METRICS, TRIALS
from mwpsolver.support.errors import ConfigError

# These say no more than that a file is text, so they go with any `--format` but a workbook.
_PLAIN_SUFFIXES = (".txt", ".out", ".log", ".dat", ".tmp")


def choose_format(
    output: Path | None, asked: str | None, suffixes: Mapping[str, Sequence[str]], default: str
) -> str:
    """Return the format to write, and refuse one that the name of the file would misstate.

    Args:
        output: The file to write, or None for stdout.
        asked: The format that `--format` names, if any.
        suffixes: Each format's suffixes. A suffix that several share means the first of them.
        default: The format where neither the flag nor a suffix names one.
    """
    suffix = output.suffix.lower() if output else ""
    if not suffix or suffix[1:].isdecimal():  # as in "rate0.001"
        return asked or default
    if asked and asked != "xlsx" and suffix in _PLAIN_SUFFIXES:
        return asked
    fitting = [name for name, own in suffixes.items() if suffix in own]
    if not fitting:
        known = ", ".join(dict.fromkeys(suffix for own in suffixes.values() for suffix in own))
        raise ConfigError(f"cannot write a {suffix} file; end --output in one of {known}")
    if asked and asked not in fitting:
        raise ConfigError(
            f"the format {asked} does not go with {output}; end --output in "
            f"{' or '.join(suffixes[asked])}, or give --format {' or '.join(fitting)}"
        )
    return asked or fitting[0]


def files_kept_by(sources: Iterable[Path]) -> Iterator[Path]:
    """Yield the files among `sources`, and the records of the runs and searches in its folders.

    A source that is part of a run, such as a checkpoint or a fold, stands for that whole run.
    A user's own file in a run folder, such as an earlier report, is no record. An unfinished run's
    `metrics.json` is one before it exists, since writing it would mark the run as finished.
    """
    for source in sources:
        runs = set(_runs_around(Path(os.path.realpath(source))))
        if source.is_dir():
            yield from source.rglob(TRIALS)
            runs |= {mark.parent for name in (CONFIG, METRICS) for mark in source.rglob(name)}
        else:
            yield source
        for run in runs:
            yield run / METRICS
            for record in own_files(run):
                yield from record.rglob("*") if record.is_dir() else [record]


def _runs_around(path: Path) -> Iterator[Path]:
    """Yield the run folders that a path is part of. A checkpoint there may have any name."""
    if path.suffix == ".ckpt" and (path.parent / METRICS).is_file():
        yield path.parent
    for folder in path.parents:
        if any(map(path.is_relative_to, own_files(folder))) and holds_run(folder):
            yield folder

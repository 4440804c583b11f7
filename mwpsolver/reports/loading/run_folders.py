"""Reading run folders: tested runs become systems, and the others trials of a tuning sweep.

A system or a trial is a model with one choice of settings, whose seeds and folds a `Pool` joins. A
mixture is a run's data that is made of several data sets (`data=mix`).
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas

from mwpsolver.corpora.mix import SOURCE
from mwpsolver.reports.loading.pooling import Pool, system_settings
from mwpsolver.reports.systems import (
    NO_CANDIDATE,
    NO_QUANTITIES,
    RANKED_WRONG,
    RIGHT,
    Benchmark,
    Case,
    Mistake,
    Reference,
    System,
    Trial,
    Validation,
    natural_order,
)
from mwpsolver.reports.tables.cells import comma_list, numbers_text
from mwpsolver.runs.formats import CONFIG, METRICS, TRIALS, read_metrics, read_predictions
from mwpsolver.support.dotted_keys import flatten
from mwpsolver.support.errors import RunError
from mwpsolver.support.storage import digest

# The logged measures that learning curves show, and the labels of their axes.
CURVES = {"train/loss": "training loss", "valid/answer_accuracy": "validation accuracy (%)"}

_FOLD_FOLDER = re.compile(r"fold\d+")
_RESULT_SUFFIXES = (".csv", ".tsv", ".jsonl", ".json")


class _TestedRun(NamedTuple):
    """The systems of a run folder, and whether its predictions name any percent label."""

    folder: Path
    systems: list[System]
    has_percent_labels: bool


def read_runs(sources: Sequence[Path], pool: Pool) -> None:
    """Find the runs in some folders, at any depth, and add their results to a pool.

    Args:
        sources: All the sources of the report. Only the folders are searched, but a file or link
            in them that is not a source itself gets a note.
        pool: Where the results and the notes go.
    """
    named = {source.resolve() for source in sources}
    runs: dict[Path, Path] = {}  # by resolved path, so that each is read once
    for top in filter(Path.is_dir, sources):
        has_run, unread = False, []
        for path in _walk(top):
            if path.is_dir() and (path == top or not path.is_symlink()):
                has_run = True
                runs.setdefault(path.resolve(), path)
            elif path.resolve() not in named:
                unread.append(path)
        if not has_run:
            pool.notes.append(f"{top} holds no run.")
        if unread:
            more = f" and {len(unread) - 3} more" if len(unread) > 3 else ""
            pool.notes.append(
                "Files and links inside a folder are read only when they are named: "
                f"{comma_list(unread[:3])}{more}."
            )
    tested: list[_TestedRun] = []
    for folder in runs.values():
        try:
            tested += _read_run(folder, pool)
        except (KeyError, TypeError) as error:
            raise RunError(f"the results in {folder} are damaged: {error!r}") from error
    for run in tested:  # only now are the percent labels of all runs known
        pool.add_systems([_with_marking(system, run, pool) for system in run.systems], run.folder)


def _with_marking(system: System, run: _TestedRun, pool: Pool) -> System:
    """Set a system apart if it has errors on percentages, and was marked by the earlier rule.

    That rule took `25%` only for 0.25, and saved no percent labels. So it shows only where another
    run has saved one for the same problem.
    """
    errors = {(system.benchmark, id) for by_id in system.mistakes.values() for id in by_id}
    if run.has_percent_labels or errors.isdisjoint(pool.percent_labels):
        return system
    pool.notes.append(
        f"{run.folder} was marked by an earlier rule, under which 25 is wrong for 25%. It is "
        "listed apart, and is not comparable with newer runs; evaluate it again."
    )
    return replace(system, settings=system.settings | {"marking": "earlier"})


def _walk(folder: Path) -> Iterator[Path]:
    """Yield the run folders in a folder, and the links and loose files that may hold results."""
    is_finished = (folder / METRICS).is_file()
    is_run = is_finished or (folder / CONFIG).is_file()
    if is_run:
        yield folder
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or (is_run and path.name == "logs"):
            continue
        # A finished run has pooled its folds. Of an unfinished one, each finished fold counts.
        is_fold = is_run and _FOLD_FOLDER.fullmatch(path.name)
        if is_fold and (is_finished or not (path / METRICS).is_file()):
            continue
        if path.is_dir():
            yield from [path] if path.is_symlink() else _walk(path)
        elif not is_run and path.suffix.lower() in _RESULT_SUFFIXES and path.name != TRIALS:
            yield path


def _read_run(folder: Path, pool: Pool) -> list[_TestedRun]:
    """Return a run if it was tested. Otherwise add its trial, or a note, to the pool."""
    if not (folder / METRICS).is_file():
        pool.notes.append(f"{folder} has not finished.")
        return []
    metrics = read_metrics(folder)
    valid = metrics.get("valid", {})
    if "test" in metrics:
        rows = read_predictions(folder)
        curves = _read_curves(metrics, folder, pool.notes)
        systems = [replace(system, curves=curves) for system in _read_systems(metrics, rows, pool)]
        return [_TestedRun(folder, systems, any("gold_label" in row for row in rows))]
    if valid.get("n"):
        seed, folds = metrics["settings"]["seed"], metrics["folds"]
        accuracy, oracle = valid["answer_accuracy"], valid["oracle_accuracy"]
        trial = Trial(Benchmark.from_description(metrics["data"]), _settings_of(metrics))
        trial.file_name = metrics["data"].get("file", "")
        trial.validations = [Validation(seed, folds, valid["n"], accuracy, oracle)]
        trial.curves = _read_curves(metrics, folder, pool.notes)
        pool.add_trial(trial, folder)
    else:
        pool.notes.append(f"{folder} has neither test nor validation results.")
    return []


def _settings_of(metrics: dict[str, Any]) -> dict[str, Any]:
    """Collect what defines a run's system: its settings, pretrained weights and parent runs."""
    settings = system_settings(dict(flatten(metrics["settings"])))
    settings["pretrained"] = metrics["pretrained"]
    if lineage := metrics.get("lineage"):
        steps = (
            parent.get("bundled") or f"{parent['model']} on {' and '.join(parent['data'])}"
            for parent in lineage
        )
        settings |= {"continued_from": ", then ".join(steps), "lineage": digest(lineage)[:8]}
    return settings


def _read_systems(
    metrics: dict[str, Any], rows: Sequence[dict[str, Any]], pool: Pool
) -> Iterator[System]:
    """Yield a run's system, or for a mixture one system on each of its test sets."""
    data = metrics["data"]
    settings, seed = _settings_of(metrics), metrics["settings"]["seed"]
    if "tests" not in data:  # no mixture, so a tag named `source` is the user's own
        yield _system_from_rows(data, settings, seed, rows, pool)
        return
    settings = {"trained_on": " and ".join(data["trained_on"])} | settings
    for name, test_set in data["tests"].items():
        own_rows = [_as_in_test_set(row, name) for row in rows if row["tags"].get(SOURCE) == name]
        yield _system_from_rows(test_set, settings, seed, own_rows, pool)


def _as_in_test_set(row: dict[str, Any], name: str) -> dict[str, Any]:
    """Remove the id prefix and the tag with which a mixture marks the problems of a data set."""
    tags = {tag: value for tag, value in row["tags"].items() if tag != SOURCE}
    return row | {"id": row["id"].removeprefix(f"{name}/"), "tags": tags}


def _system_from_rows(
    data: dict[str, Any],
    settings: dict[str, Any],
    seed: int,
    rows: Sequence[dict[str, Any]],
    pool: Pool,
) -> System:
    """Make a system from its saved predictions, and keep their percent labels in the pool."""
    system = System.without_results(data, settings)
    system.outcomes[seed], system.confidences[seed], system.mistakes[seed] = {}, {}, {}
    for row in rows:
        id, tags = row["id"], row.get("tags", {})
        system.cases[id] = Case(row["fold"], row["subset"], row["twin"], row["candidates"], tags)
        system.references[id] = Reference(row["text"], row["gold_equation"], row["gold_answer"])
        if "gold_label" in row:
            pool.percent_labels[system.benchmark, id] = row["gold_label"]
        system.outcomes[seed][id] = _outcome_of(row)
        system.confidences[seed][id] = min(100, max(0, round(100 * (row["score"] or 0))))
        if not row["correct"]:
            system.mistakes[seed][id] = Mistake(row["equation"], numbers_text(row["answer"]))
    return system


def _outcome_of(row: dict[str, Any]) -> str:
    """Give the character for a saved prediction's outcome: `RIGHT`, or the cause of its error."""
    if row["reachable"]:
        return RIGHT if row["correct"] else RANKED_WRONG
    return NO_CANDIDATE if row["quantities_usable"] else NO_QUANTITIES


def _read_curves(
    metrics: dict[str, Any], folder: Path, notes: list[str]
) -> dict[tuple[int, int], pandas.DataFrame]:
    """Read a run's learning curves from its CSV logs, by seed and fold."""
    folds, curves = metrics["folds"], {}
    for fold in folds:
        fold_folder = folder / f"fold{fold}" if len(folds) > 1 else folder
        paths = fold_folder.glob("logs/version_*/metrics.csv")
        logs = []
        for path in sorted(paths, key=lambda path: natural_order(path.parent.name)):
            try:
                log = pandas.read_csv(path).reindex(columns=["epoch", *CURVES]).astype(float)
                logs.append(log)
            except ValueError:
                notes.append(f"{path} is damaged, and is left out of the learning curves.")
        # A resumed run has a log for each start, and the last one has the epochs that count.
        curve = pandas.concat(logs).groupby("epoch").last() if logs else pandas.DataFrame()
        if not curve.empty:
            curves[metrics["settings"]["seed"], fold] = curve
    return curves

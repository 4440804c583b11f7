"""Reading run folders: tested runs become systems, and the others trials of a tuning sweep."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas

from mwpsolver.corpora.mix import SOURCE
from mwpsolver.reports.cells import numbers_text
from mwpsolver.reports.pooling import Pool, system_settings
from mwpsolver.reports.systems import RIGHT, Benchmark, Case, Mistake, Reference, System, sizes_of
from mwpsolver.reports.tuning import Trial, Validation
from mwpsolver.runs.formats import CONFIG, METRICS, TRIALS, read_metrics, read_predictions
from mwpsolver.support.dotted_keys import flatten
from mwpsolver.support.errors import RunError
from mwpsolver.support.storage import digest

CURVES = {"train/loss": "training loss", "valid/answer_accuracy": "validation accuracy (%)"}

_FOLD = re.compile(r"fold\d+")
_RESULT_SUFFIXES = (".csv", ".tsv", ".jsonl", ".json")


def read_runs(sources: Sequence[Path], pool: Pool) -> None:
    """Add every run under the folders among the sources."""
    named = {source.resolve() for source in sources}
    runs: dict[Path, Path] = {}
    for top in filter(Path.is_dir, sources):
        found = list(_walk(top))
        own = [path for path in found if path.is_dir() and (path == top or not path.is_symlink())]
        runs = runs | {run.resolve(): run for run in own if run.resolve() not in runs}
        if not own:
            pool.notes.append(f"{top} holds no run.")
        if unread := [path for path in found if path not in own and path.resolve() not in named]:
            more = f" and {len(unread) - 3} more" if len(unread) > 3 else ""
            pool.notes.append(
                "Files and links inside a folder are read only when they are named: "
                f"{', '.join(map(str, unread[:3]))}{more}."
            )
    for folder in runs.values():
        try:
            _read_run(folder, pool)
        except (KeyError, TypeError) as error:
            raise RunError(f"the results in {folder} are damaged: {error!r}") from error


def _walk(folder: Path) -> Iterator[Path]:
    """Run folders, and the links and loose files that may hold results too."""
    is_finished = (folder / METRICS).is_file()
    is_run = is_finished or (folder / CONFIG).is_file()
    if is_run:
        yield folder
    for path in sorted(folder.iterdir()):
        # A finished run has pooled its folds; of any other, those that have finished count.
        is_fold = _FOLD.fullmatch(path.name) and (is_finished or not (path / METRICS).is_file())
        if path.name.startswith(".") or (is_run and (is_fold or path.name == "logs")):
            continue
        if path.is_dir():
            yield from [path] if path.is_symlink() else _walk(path)
        elif not is_run and path.suffix.lower() in _RESULT_SUFFIXES and path.name != TRIALS:
            yield path


def _read_run(folder: Path, pool: Pool) -> None:
    if not (folder / METRICS).is_file():
        pool.notes.append(f"{folder} has not finished.")
        return
    metrics = read_metrics(folder)
    if "test" in metrics:
        systems, curves = list(_systems(metrics, folder)), _curves(metrics, folder, pool.notes)
        for system in systems:
            system.curves = curves
        pool.add_systems(systems, folder)
    elif (valid := metrics.get("valid", {})).get("n"):
        shares = valid["answer_accuracy"], valid["oracle_accuracy"]
        validation = Validation(metrics["settings"]["seed"], metrics["folds"], valid["n"], *shares)
        trial = Trial(Benchmark.described(metrics["data"]), _settings(metrics), [validation])
        trial.curves = _curves(metrics, folder, pool.notes)
        pool.add_trial(trial, folder)
    else:
        pool.notes.append(f"{folder} has neither test nor validation results.")


def _settings(metrics: dict[str, Any]) -> dict[str, Any]:
    settings = system_settings(flatten(metrics["settings"])) | {"pretrained": metrics["pretrained"]}
    if lineage := metrics.get("lineage"):
        steps = (f"{parent['model']} on {' and '.join(parent['data'])}" for parent in lineage)
        settings |= {"continued_from": ", then ".join(steps), "lineage": digest(lineage)[:8]}
    return settings


def _systems(metrics: dict[str, Any], folder: Path) -> Iterator[System]:
    data, rows = metrics["data"], read_predictions(folder)
    settings, seed = _settings(metrics), metrics["settings"]["seed"]
    if "tests" not in data:
        yield _system(data, settings, seed, rows)
        return
    # Each test set of a mixture is a benchmark, as it is for a run that was trained elsewhere.
    settings = {"trained_on": " and ".join(data["trained_on"])} | settings
    for name, tested in data["tests"].items():
        own = [
            row | {"id": row["id"].removeprefix(f"{name}/")}
            for row in rows
            if row["tags"].get(SOURCE) == name
        ]
        for row in own:
            row["tags"] = {tag: value for tag, value in row["tags"].items() if tag != SOURCE}
        yield _system(tested, settings, seed, own)


def _system(
    data: dict[str, Any], settings: dict[str, Any], seed: int, rows: Sequence[dict[str, Any]]
) -> System:
    system = System(Benchmark.described(data), settings, sizes_of(data))
    system.outcomes[seed], system.confidences[seed], system.mistakes[seed] = {}, {}, {}
    for row in rows:
        id, tags = row["id"], row.get("tags", {})
        system.cases[id] = Case(row["fold"], row["subset"], row["twin"], row["candidates"], tags)
        system.references[id] = Reference(row["text"], row["gold_equation"], row["gold_answer"])
        system.outcomes[seed][id] = _outcome(row)
        system.confidences[seed][id] = min(100, max(0, round(100 * (row["score"] or 0))))
        if not row["correct"]:
            system.mistakes[seed][id] = Mistake(row["equation"], numbers_text(row["answer"]))
    return system


def _outcome(row: dict[str, Any]) -> str:
    if row["reachable"]:
        return RIGHT if row["correct"] else "r"
    return "c" if row["quantities_usable"] else "q"


def _curves(
    metrics: dict[str, Any], folder: Path, notes: list[str]
) -> dict[tuple[int, int], pandas.DataFrame]:
    folds, curves = metrics["folds"], {}
    for fold in folds:
        place = folder / f"fold{fold}" if len(folds) > 1 else folder
        paths = place.glob("logs/version_*/metrics.csv")
        logs = []
        for path in sorted(paths, key=lambda path: (len(path.parent.name), path)):
            try:
                log = pandas.read_csv(path).reindex(columns=["epoch", *CURVES]).astype(float)
                logs.append(log)
            except ValueError:
                notes.append(f"{path} is damaged, and is left out of the learning curves.")
        # A resumed run has a log for each start, and the last one has the epochs that count.
        if logs and not (curve := pandas.concat(logs).groupby("epoch").last()).empty:
            curves[metrics["settings"]["seed"], fold] = curve
    return curves

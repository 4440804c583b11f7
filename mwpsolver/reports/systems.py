"""Saved runs, grouped into systems: one setting on one benchmark, over seeds and folds."""

import json
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.corpora.mix import SOURCE
from mwpsolver.errors import RunError
from mwpsolver.formats import CONFIG, METRICS, read_metrics, read_predictions
from mwpsolver.problems.subsets import belongs
from mwpsolver.settings import flatten
from mwpsolver.storage import digest

RIGHT = "+"
ERROR_KINDS = {"q": "no usable quantities", "c": "no right candidate", "r": "ranked wrong"}

_NOT_THE_SYSTEM = ("seed", "test", "data.fold", "data.path", "init_from")
_TRANSFERRED = ("trained_on", "test_", "ensemble", "continued_from")


class Benchmark(NamedTuple):
    """Results are pooled or compared only where all of this is equal."""

    name: str
    numbers: str
    protocol: str
    checksum: str
    deduplicate: bool
    folds: int
    tag: str = ""
    """What tells it from another benchmark of the same name."""

    @property
    def title(self) -> str:
        notes = [self.numbers] * (self.name == "draw") + ["deduplicated"] * self.deduplicate
        notes += [self.tag] * bool(self.tag)
        notes += ["five folds"] * (self.name == "math23k" and self.folds > 1)
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


class Case(NamedTuple):
    """A test problem, as far as it is the same under every seed."""

    fold: int
    subset: str | None
    twin: bool
    candidates: Sequence[int] | None


@dataclass
class System:
    benchmark: Benchmark
    settings: dict[str, Any]
    """Flat, with dotted keys."""
    sizes: dict[str, Any]
    cases: dict[str, Case] = field(default_factory=dict)
    outcomes: dict[int, dict[str, str]] = field(default_factory=dict)
    """By seed and problem id: `RIGHT`, or a key of `ERROR_KINDS`."""
    variant: str = ""
    """What tells it from another system of the same name."""

    @property
    def model(self) -> str:
        return self.settings["names.model"]

    @property
    def embeddings(self) -> str | None:
        return self.settings.get("names.embeddings")

    @property
    def candidates(self) -> str | None:
        name = self.settings.get("names.candidates")
        return name and name + "+asym" * self.settings["candidates.asymmetric"]

    @property
    def is_transferred(self) -> bool:
        """Whether it was trained on other data or on other candidates, or is an ensemble."""
        return any(key.startswith(_TRANSFERRED) for key in self.settings)

    @property
    def label(self) -> str:
        parts = [
            self.model,
            self.candidates,
            None if self.embeddings == "learned" else self.embeddings,
            None if self.settings.get("names.identifier", "none") == "none" else "identifier",
        ]
        if members := self.settings.get("ensemble"):
            parts = [f"ensemble of {members}"]
        if tested_on := self.settings.get("test_candidates.kind"):
            parts.append(f"tested on {tested_on}")
        if trained_on := self.settings.get("trained_on"):
            parts.append(f"trained on {trained_on}")
        if parents := self.settings.get("continued_from"):
            parts.append(f"continued from {parents}")
        return ", ".join(filter(None, [*parts, self.variant]))

    def missing_folds(self) -> dict[int, list[int]]:
        """By seed, for the seeds that lack any."""
        every = set(range(self.benchmark.folds))
        found = {seed: {self.cases[id].fold for id in ids} for seed, ids in self.outcomes.items()}
        return {
            seed: sorted(every - folds) for seed, folds in sorted(found.items()) if every - folds
        }

    @cached_property
    def counted(self) -> list[dict[str, str]]:
        """The outcomes of the seeds that have the same problems as the most complete one."""
        fullest = max(self.outcomes.values(), key=len).keys()
        return [it for _, it in sorted(self.outcomes.items()) if it.keys() == fullest]

    def ids(self, subset: str = "full") -> list[str]:
        if subset == "without twins":
            return [id for id in self.counted[0] if not self.cases[id].twin]
        return [id for id in self.counted[0] if belongs(self.cases[id].subset, subset)]

    def accuracy(self, subset: str = "full", among: str = RIGHT) -> "Figure | None":
        """Pooled over the folds, and then averaged over the seeds."""
        ids = self.ids(subset)
        if not ids:
            return None
        shares = [sum(it[id] in among for id in ids) / len(ids) for it in self.counted]
        spread = statistics.stdev(shares) if len(shares) > 1 else None
        return Figure(statistics.fmean(shares), spread, len(ids))

    def oracle(self, subset: str = "full") -> "Figure | None":
        return self.accuracy(subset, among=RIGHT + "r")

    def scores(self, subset: str = "full") -> dict[str, float]:
        """For each problem, the share of seeds that get it right."""
        return {
            id: statistics.fmean(it[id] == RIGHT for it in self.counted) for id in self.ids(subset)
        }


class Figure(NamedTuple):
    mean: float
    sd: float | None
    n: int


def read_runs(folders: Sequence[Path]) -> tuple[list[System], list[str]]:
    """The systems of all runs under these folders, and notes on what was left out."""
    systems: dict[tuple[Benchmark, str], System] = {}
    notes = []
    for folder in dict.fromkeys(run for top in folders for run in _run_folders(top.resolve())):
        if not (folder / METRICS).is_file():
            notes.append(f"{folder} has not finished.")
        elif "test" not in (metrics := read_metrics(folder)):
            notes.append(f"{folder} has no test results.")
        else:
            try:
                notes += _add(systems, metrics, folder)
            except (KeyError, TypeError) as error:
                raise RunError(f"the results in {folder} are damaged: {error!r}") from error
    return list(systems.values()), notes


def _run_folders(folder: Path) -> Iterator[Path]:
    if (folder / METRICS).is_file() or (folder / CONFIG).is_file():
        yield folder
    if not (folder / METRICS).is_file():  # an unfinished run may have finished folds
        for inside in sorted(it for it in folder.iterdir() if it.is_dir() and not it.is_symlink()):
            if not inside.name.startswith("."):
                yield from _run_folders(inside)


def _add(
    systems: dict[tuple[Benchmark, str], System], metrics: dict[str, Any], folder: Path
) -> list[str]:
    data, rows = metrics["data"], read_predictions(folder)
    if "tests" not in data:
        return _add_rows(systems, metrics, rows, folder)
    # Each test set of a mixture is a benchmark, as it is for a run that was trained elsewhere.
    trained = {"trained_on": " and ".join(data["trained_on"])} | metrics["settings"]
    notes = []
    for name, tested in data["tests"].items():
        own = [
            row | {"id": row["id"].removeprefix(f"{name}/")}
            for row in rows
            if row["tags"][SOURCE] == name
        ]
        notes += _add_rows(systems, metrics | {"data": tested, "settings": trained}, own, folder)
    return notes


def _add_rows(
    systems: dict[tuple[Benchmark, str], System],
    metrics: dict[str, Any],
    rows: Sequence[dict[str, Any]],
    folder: Path,
) -> list[str]:
    data = metrics["data"]
    benchmark = Benchmark(*(data[name] for name in Benchmark._fields if name != "tag"))
    settings = {
        key: value
        for key, value in flatten(metrics["settings"])
        if key not in _NOT_THE_SYSTEM and not key.startswith("trainer.check_val")
    }
    settings["pretrained"] = metrics["pretrained"]
    if lineage := metrics.get("lineage"):
        steps = (f"{parent['model']} on {' and '.join(parent['data'])}" for parent in lineage)
        settings |= {"continued_from": ", then ".join(steps), "lineage": digest(lineage)[:8]}
    sizes = {name: data[name] for name in ("problems", "templates", "sentences")}
    key = benchmark, json.dumps(settings, sort_keys=True)
    system = systems.setdefault(key, System(benchmark, settings, sizes))
    outcomes = system.outcomes.setdefault(metrics["settings"]["seed"], {})
    fresh = [row for row in rows if row["id"] not in outcomes]
    for row in fresh:
        system.cases[row["id"]] = Case(*(row[name] for name in Case._fields))
        outcomes[row["id"]] = _outcome(row)
    repeated = len(rows) - len(fresh)
    return [f"{folder} repeats {repeated} predictions of another run; they count once."] * bool(
        repeated
    )


def _outcome(row: dict[str, Any]) -> str:
    if row["reachable"]:
        return RIGHT if row["correct"] else "r"
    return "c" if row["quantities_usable"] else "q"


def tell_apart(systems: Sequence[System]) -> None:
    """Make titles and labels unique. Systems are marked by the settings in which they differ."""
    titles = Counter(it.title for it in {system.benchmark for system in systems})
    namesakes = defaultdict(list)
    for system in systems:
        if titles[system.benchmark.title] > 1:
            system.benchmark = system.benchmark._replace(tag=digest(*system.benchmark)[:6])
        namesakes[system.benchmark, system.label].append(system)
    for group in namesakes.values():
        keys = dict.fromkeys(key for system in group for key in system.settings)
        differing = [key for key in keys if len({str(it.settings.get(key)) for it in group}) > 1]
        # A choice of a config group brings settings of its own, which need no listing.
        shared = [key for key in differing if all(key in it.settings for it in group)] or differing
        for system in group:
            pairs = (f"{key.split('.')[-1]}={system.settings.get(key)}".lower() for key in shared)
            system.variant = " ".join(pairs)

"""A report on saved runs, files of outcomes, and the answers of outside systems."""

import os
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import pandas

from mwpsolver.reports import analysis, answer_files, labels, published
from mwpsolver.reports.cells import Table, listing
from mwpsolver.reports.failures import Failure, failure_table, failures_of
from mwpsolver.reports.outcomes import read_outcomes
from mwpsolver.reports.outside import read_outside
from mwpsolver.reports.pooling import Pool
from mwpsolver.reports.ranker_tables import ranker_tables
from mwpsolver.reports.run_folders import read_runs
from mwpsolver.reports.summary import summary_tables
from mwpsolver.reports.systems import Setup, System, by_benchmark
from mwpsolver.reports.template_tables import template_tables
from mwpsolver.reports.tuning import label_trials, tuning_records, tuning_table
from mwpsolver.support.errors import ConfigError, RunError

_COLUMNS = ["data", "protocol", "system", "subset", "n", "seeds", "accuracy", "sd", "oracle"]


class NothingToShow(ConfigError):
    """The sources are sound, but lack what a plot or table needs, such as logs or test results."""


class Report:
    """The results of run folders, folders of runs, files of outcomes, and files of answers.

    `data` names the data set of the files of answers, where their ids leave it open.
    """

    def __init__(self, sources: Iterable[str | os.PathLike[str]], data: str | None = None) -> None:
        paths = [Path(source).expanduser() for source in sources]
        pool = _read(paths, data)
        if not pool.systems and not pool.trials:
            reason = f"\n{pool.notes[0]}" if pool.notes else ""
            raise RunError(f"no finished run with results in {listing(paths)}{reason}")
        pool.share_tags()
        labels.tell_benchmarks_apart([*pool.systems, *pool.trials])
        labels.label_systems(pool.systems)
        label_trials(pool.trials)
        self.notes = pool.notes
        """What was given and could not be used, or not in full."""
        self._systems = sorted(
            pool.systems, key=lambda system: (system.benchmark, labels.place_of(system))
        )
        self._trials = sorted(
            pool.trials, key=lambda trial: (trial.benchmark, -trial.share().mean, trial.label)
        )

    def data_sets(self) -> pandas.DataFrame:
        """Tabulate the data sets, indexed by the title that other methods and plots take as `data`.

        The columns are the numbers of test `problems` and of `systems`, the `best` system's label,
        its `accuracy`, and the names of the problems' `tags`.

        The data set to look at first is on top. Those from run folders come before those from
        files of outcomes. Among equals, one with published figures by subset leads, and then one
        with more systems. Those with only tuning runs come last.
        """
        rows: dict[str, list[Any]] = {}
        for systems in sorted(by_benchmark(self._systems).values(), key=_interest, reverse=True):
            best, fullest = max(systems, key=System.merit), analysis.baseline_of(systems)
            _, accuracy = best.merit()
            size, tags = len(fullest.ids()), list(fullest.tags)
            rows[best.benchmark.title] = [size, len(systems), best.label, accuracy, tags]
        for trial in self._trials:
            rows.setdefault(trial.benchmark.title, [0, 0, "", float("nan"), []])
        columns = ["problems", "systems", "best", "accuracy", "tags"]
        return pandas.DataFrame.from_dict(rows, orient="index", columns=columns)

    def accuracies(self) -> pandas.DataFrame:
        """A row for each data set, system and subset or tag. Accuracies are fractions of 1."""
        return _frame(self._accuracies())

    def tuning(self) -> pandas.DataFrame:
        """A row for each untested setting, with its validation accuracy and its swept values."""
        return _frame(tuning_records(self._trials))

    def errors(self, data: str, system: str) -> dict[str, list[str]]:
        """The ids of the problems that are wrong under every seed, by cause."""
        return analysis.persistent_errors(self._find(data, system))

    def failures(self, data: str, system: str) -> pandas.DataFrame:
        """The problems that are wrong under any seed, with a prediction and the gold answer."""
        return pandas.DataFrame(failures_of(self._find(data, system)), columns=Failure._fields)

    def compare(self, data: str, first: str, second: str, subset: str = "full") -> dict[str, Any]:
        """The ids that `only_first` and `only_second` get right, and the paired bootstrap's `p`."""
        pair = self._find(data, first), self._find(data, second)
        if subset not in pair[0].subsets:
            raise ConfigError(f"{data} has no subset {subset!r}: {listing(pair[0].subsets)}")
        return analysis.disagreement(*pair, subset)

    def _setups_on(self, data: str) -> list[Setup]:
        """Find the systems and the tuning runs of one data set."""
        setups = [*self._systems, *self._trials]
        benchmarks = dict.fromkeys(setup.benchmark for setup in setups)
        for benchmark in benchmarks:
            if data in (benchmark.title, labels.with_digest(benchmark).title):
                return [setup for setup in setups if setup.benchmark == benchmark]
        titles = [benchmark.title for benchmark in benchmarks]
        raise ConfigError(f"the report has no results on {data!r}: {listing(titles)}")

    def _systems_on(self, data: str) -> list[System]:
        systems = [setup for setup in self._setups_on(data) if isinstance(setup, System)]
        if not systems:
            raise NothingToShow(f"{data} has no test results, only tuning runs with test=false")
        return systems

    def _find(self, data: str, label: str) -> System:
        """A label may leave out the recipe and the settings where that names one system."""
        systems = self._systems_on(data)
        found = [system for system in systems if system.label == label]
        found = found or [system for system in systems if labels.name_of(system) == label]
        if len(found) != 1:
            choices = "; ".join(system.label for system in found or systems)
            raise ConfigError(f"the report has no system {label!r} on {data!r}; it has: {choices}")
        return found[0]

    def _paper_tables(self) -> list[Table]:
        return [*ranker_tables(self._systems), *template_tables(self._systems)]

    def _tables(self, failures: int = 0) -> Iterator[Table]:
        """With up to that many failed problems of each system."""
        yield from summary_tables(self._systems)
        yield from self._paper_tables()
        for systems in by_benchmark(self._systems).values():
            yield from analysis.benchmark_tables(systems)
        yield from analysis.disagreements(self._systems)
        yield from map(tuning_table, by_benchmark(self._trials).values())
        if failures:
            yield from (failure_table(system, failures) for system in self._systems)

    def _accuracies(self) -> Iterator[dict[str, Any]]:
        for system in self._systems:
            missing = sorted(set().union(*system.missing_folds().values()))
            for subset in dict.fromkeys([*published.ORDER, *system.subsets]):
                if not (accuracy := system.accuracy(subset)):
                    continue
                oracle, paper = system.oracle(subset), published.figure_for(system, subset)
                yield {
                    "data": system.benchmark.title,
                    "protocol": system.benchmark.protocol,
                    "system": system.label,
                    "subset": subset,
                    "n": accuracy.n,
                    "seeds": len(system.seeds),
                    "accuracy": accuracy.mean,
                    "sd": accuracy.sd,
                    "oracle": oracle and oracle.mean,
                    "published": paper and round(paper.percent / 100, 4),
                    "missing_folds": missing,
                    "published_on_same_split": paper and paper.is_same_split,
                    "standing": system.standing.name.lower(),
                }

    def _as_json(self, failures: int = 0) -> dict[str, Any]:
        return {
            "accuracies": list(self._accuracies()),
            "tuning": list(tuning_records(self._trials)),
            "errors": [
                {"data": system.benchmark.title, "system": system.label}
                | analysis.persistent_errors(system)
                for system in self._systems
            ],
            "disagreements": [
                analysis.disagreement(*pair)
                for systems in by_benchmark(self._systems).values()
                for pair in combinations(systems, 2)
            ],
            "tables": [table._asdict() for table in self._tables(failures)],
            "notes": self.notes,
        }


def _interest(systems: list[System]) -> tuple[bool, bool, int]:
    has_run_folder = any(system.references for system in systems)
    has_published_subsets = any(published.figure_for(system, "multi") for system in systems)
    return has_run_folder, has_published_subsets, len(systems)


def _read(paths: list[Path], data: str | None) -> Pool:
    """Runs come first, so that they count where a file of outcomes repeats them."""
    for path in paths:
        if not path.exists():
            raise RunError(f"no such folder or file: {path}")
    files = list({path.resolve(): path for path in paths if not path.is_dir()}.values())
    answers = [path for path in files if path.suffix.lower() in answer_files.SUFFIXES]
    if data is not None and not answers:
        raise ConfigError("--data is for a .csv or .jsonl file of answers, and none was given")
    pool = Pool()
    read_runs(paths, pool)
    for path in files:
        if path not in answers:
            pool.add_systems(read_outcomes(path), path)
    labels.tell_benchmarks_apart([*pool.systems, *pool.trials])
    read_outside(answers, data, pool)
    return pool


def _frame(records: Iterable[dict[str, Any]]) -> pandas.DataFrame:
    rows = list(records)
    return pandas.DataFrame(rows, columns=None if rows else _COLUMNS)

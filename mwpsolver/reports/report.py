"""A report on saved runs, files of outcomes, and the answers of outside systems.

A system is a model with one choice of settings, pooled over its seeds and folds. A file of outcomes
keeps test results without the problems' texts. An outside system, such as a language model, is
known only by a file of its answers.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, combinations
from pathlib import Path
from typing import Any

import pandas

from mwpsolver.probes.results import Probe, read_probes
from mwpsolver.reports import naming
from mwpsolver.reports.comparisons import disagreement, reference_of
from mwpsolver.reports.loading.outcome_files import read_outcomes
from mwpsolver.reports.loading.outside_systems import ANSWER_SUFFIXES, read_outside_systems
from mwpsolver.reports.loading.pooling import Pool
from mwpsolver.reports.loading.run_folders import read_runs
from mwpsolver.reports.published import SUBSET_ORDER, paper_figure
from mwpsolver.reports.systems import Setup, System, by_benchmark
from mwpsolver.reports.tables.cells import Table, comma_list
from mwpsolver.reports.tables.data_sets import benchmark_tables, disagreement_tables
from mwpsolver.reports.tables.failures import Failure, failure_table, failures_of
from mwpsolver.reports.tables.probes import by_data, probe_tables
from mwpsolver.reports.tables.results import results_table
from mwpsolver.reports.tables.robaidek import robaidek_tables
from mwpsolver.reports.tables.summary import summary_tables
from mwpsolver.reports.tables.tuning import tuning_records, tuning_table
from mwpsolver.reports.tables.zaporojets import zaporojets_tables
from mwpsolver.support.errors import ConfigError, RunError

# The columns of a data frame of accuracies that has no rows.
_EMPTY_COLUMNS = ["data", "protocol", "system", "subset", "n", "seeds", "accuracy", "sd", "oracle"]


class NothingToShow(ConfigError):
    """The sources are sound, but lack what a plot or table needs, such as logs or test results."""


class Report:
    """The results of several runs and outside systems, pooled over seeds and folds for comparison.

    A method's `data` is a data set's title, as in the index of `data_sets()`. A system is named by
    its label, as in the column `system` of `accuracies()`. The members with a leading underscore
    are not public, but the renderers and the plots use them.

    Args:
        sources: Run folders, folders of runs, files of outcomes, of probes, and of answers.
        data: The data set of the files of answers, where their ids leave it open.
        names: New labels for systems, each given by its label or by its folder or file.
        baseline: The system to test the others against, given likewise. On a data set that lacks
            it, or without it, that is the best system.

    Attributes:
        notes: Sentences on what was given and could not be used, or not in full.
    """

    def __init__(
        self,
        sources: Iterable[str | os.PathLike[str]],
        data: str | None = None,
        names: Mapping[str, str] | None = None,
        baseline: str | None = None,
    ) -> None:
        paths = [Path(source).expanduser() for source in sources]
        pool = _read_sources(paths, data)
        if not (pool.systems or pool.trials or pool.probes):
            reason = f"\n{pool.notes[0]}" if pool.notes else ""
            raise RunError(f"no finished run with results in {comma_list(paths)}{reason}")
        pool.share_tags()
        naming.tell_benchmarks_apart([*pool.systems, *pool.trials])
        naming.label_systems(pool.systems)
        naming.label_trials(pool.trials)
        names = {str(old): new for old, new in (names or {}).items()}
        self._probes = [_renamed(one, names) for one in pool.probes]
        _name_systems(pool, names, baseline)
        self.notes = pool.notes
        self._systems = sorted(
            pool.systems, key=lambda system: (system.benchmark, naming.listing_order(system))
        )
        self._trials = sorted(
            pool.trials, key=lambda trial: (trial.benchmark, -trial.accuracy().mean, trial.label)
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
        for systems in sorted(by_benchmark(self._systems).values(), key=_priority, reverse=True):
            best, fullest = max(systems, key=System.ranking_key), reference_of(systems)
            _, accuracy = best.ranking_key()
            size, tags = len(fullest.ids()), list(fullest.tags)
            rows[best.benchmark.title] = [size, len(systems), best.label, accuracy, tags]
        for trial in self._trials:
            rows.setdefault(trial.benchmark.title, [0, 0, "", float("nan"), []])
        columns = ["problems", "systems", "best", "accuracy", "tags"]
        return pandas.DataFrame.from_dict(rows, orient="index", columns=columns)

    def accuracies(self) -> pandas.DataFrame:
        """Tabulate test accuracies, from 0 to 1, for each data set, system and subset or tag.

        A row also has the standard deviation over seeds (`sd`), the share of problems for which the
        model could have given a right equation (`oracle`), and the figure in the model's paper
        (`published`).
        """
        return _data_frame(self._accuracy_records())

    def tuning(self) -> pandas.DataFrame:
        """Tabulate the validation accuracy and the swept values of runs with `test=false`."""
        return _data_frame(tuning_records(self._trials))

    def probes(self) -> pandas.DataFrame:
        """Tabulate the counts in the files of probes, for each data set, system and edit."""
        rows = [
            {"data": probe.data, "system": probe.system, "seed": probe.seed, "edit": edit} | counts
            for probe in self._probes
            for edit, counts in probe.counts().items()
        ]
        return pandas.DataFrame(rows)

    def errors(self, data: str, system: str) -> dict[str, list[str]]:
        """List by cause the ids of the problems that a system gets wrong under every seed."""
        return self._find_system(data, system).persistent_errors()

    def failures(self, data: str, system: str) -> pandas.DataFrame:
        """Tabulate the problems that a system gets wrong under any seed, with gold answers."""
        return pandas.DataFrame(
            failures_of(self._find_system(data, system)), columns=Failure._fields
        )

    def compare(self, data: str, first: str, second: str, subset: str = "full") -> dict[str, Any]:
        """Find the problems that only one of two systems gets right under most seeds.

        Args:
            data: The data set's title.
            first: The label of one system.
            second: The label of the other.
            subset: The problems to compare on, such as `multi`, `grade=3` or `without twins`.
                The last leaves out the test problems that differ from a training or validation
                problem only in numbers, case, spacing and punctuation.

        Returns:
            The lists of ids `only_first` and `only_second`, and the paired bootstrap's `p`, with
            the names `data`, `first` and `second`.
        """
        pair = self._find_system(data, first), self._find_system(data, second)
        if subset not in pair[0].subsets:
            raise ConfigError(f"{data} has no subset {subset!r}: {comma_list(pair[0].subsets)}")
        return disagreement(*pair, subset)

    def _setups_on(self, data: str) -> list[Setup]:
        """Find the systems and the tuning runs of one data set."""
        setups = [*self._systems, *self._trials]
        benchmarks = dict.fromkeys(setup.benchmark for setup in setups)
        for benchmark in benchmarks:
            if data in (benchmark.title, naming.with_digest(benchmark).title):
                return [setup for setup in setups if setup.benchmark == benchmark]
        files = [benchmark for benchmark in benchmarks if benchmark.name == "file"]
        if data == "file" and len(files) == 1:
            return self._setups_on(files[0].title)
        titles = [benchmark.title for benchmark in benchmarks]
        raise ConfigError(f"the report has no results on {data!r}: {comma_list(titles)}")

    def _systems_on(self, data: str) -> list[System]:
        systems = [setup for setup in self._setups_on(data) if isinstance(setup, System)]
        if not systems:
            raise NothingToShow(f"{data} has no test results, only tuning runs with test=false")
        return systems

    def _probes_on(self, data: str | None) -> list[Probe]:
        """Find the probes of one data set, by default of the first."""
        if not (groups := by_data(self._probes)):
            raise NothingToShow("there are no probes; `mwpsolver probe --output` writes them")
        if data is not None and data not in groups:
            raise ConfigError(f"the report has no probes on {data!r}: {comma_list(groups)}")
        return groups[data or next(iter(groups))]

    def _find_system(self, data: str, label: str) -> System:
        return naming.systems_called(label, self._systems_on(data))[0]

    def _paper_tables(self) -> list[Table]:
        return [*zaporojets_tables(self._systems), *robaidek_tables(self._systems)]

    def _tables(self, failures: int = 0) -> Iterator[Table]:
        """Yield all tables in order, and last up to `failures` failed problems of each system."""
        yield from summary_tables(self._systems)
        yield from self._paper_tables()
        for systems in by_benchmark(self._systems).values():
            yield from benchmark_tables(systems)
        yield from disagreement_tables(self._systems)
        yield from probe_tables(self._probes)
        yield from map(tuning_table, by_benchmark(self._trials).values())
        if failures:
            yield from (failure_table(system, failures) for system in self._systems)

    def _table(self, name: str) -> Table:
        """Find a table by its name. The one called `results` is in no whole report."""
        names = []
        for table in chain([results_table(self._systems)] if self._systems else [], self._tables()):
            if table.name == name:
                return table
            names.append(table.name)
        known = comma_list(filter(None, names))
        raise ConfigError(f"the report has no table {name!r}; it has {known}")

    def _accuracy_records(self) -> Iterator[dict[str, Any]]:
        for system in self._systems:
            missing = sorted(set().union(*system.missing_folds_by_seed().values()))
            for subset in dict.fromkeys([*SUBSET_ORDER, *system.subsets]):
                if not (accuracy := system.accuracy(subset)):
                    continue
                oracle, paper = system.oracle(subset), paper_figure(system, subset)
                yield {
                    "data": system.benchmark.title,
                    "protocol": system.benchmark.protocol,
                    "system": system.label,
                    "subset": subset,
                    "n": accuracy.n,
                    "seeds": len(system.seeds),
                    "accuracy": accuracy.mean,
                    "sd": accuracy.sd,
                    "oracle": oracle.mean if oracle else None,
                    "published": round(paper.percent / 100, 4) if paper else None,
                    "missing_folds": missing,
                    "published_on_same_split": paper.is_same_split if paper else None,
                    "standing": system.standing.name.lower(),
                }

    def _as_json(self, failures: int = 0) -> dict[str, Any]:
        return {
            "accuracies": list(self._accuracy_records()),
            "tuning": list(tuning_records(self._trials)),
            "errors": [
                {"data": system.benchmark.title, "system": system.label}
                | system.persistent_errors()
                for system in self._systems
            ],
            "disagreements": [
                disagreement(*pair)
                for systems in by_benchmark(self._systems).values()
                for pair in combinations(systems, 2)
            ],
            "probes": self.probes().to_dict("records"),
            "tables": [table._asdict() for table in self._tables(failures)],
            "notes": self.notes,
        }


def _renamed(probe: Probe, names: Mapping[str, str]) -> Probe:
    """Give a probe the user's name for the run that it was made from, if there is one."""
    chosen = (new for old, new in names.items() if Path(old) == Path(probe.system))
    return replace(probe, system=next(chosen, probe.system))


def _name_systems(pool: Pool, names: Mapping[str, str], baseline: str | None) -> None:
    """Apply a user's names, and mark the baseline, which may be given by its old or new name."""
    probed = {Path(probe.system) for probe in pool.probes}
    tested = [
        old for old in names if Path(old) not in probed or naming.find_systems(old, pool.systems)
    ]
    if baseline is not None:
        for old in [old for old in tested if names[old] == baseline] or [baseline]:
            for system in naming.systems_called(old, pool.systems):
                system.is_baseline = True
    naming.rename_systems(pool.systems, {old: names[old] for old in tested})


def _priority(systems: list[System]) -> tuple[bool, bool, int]:
    """Give the systems of a benchmark a key that is larger the earlier `data_sets` lists it."""
    has_run_folder = any(system.references for system in systems)
    has_published_subsets = any(paper_figure(system, "multi") for system in systems)
    return has_run_folder, has_published_subsets, len(systems)


def _read_sources(paths: list[Path], data: str | None) -> Pool:
    """Read all sources. Runs come first, so they count where a file of outcomes repeats them."""
    for path in paths:
        if not path.exists():
            raise RunError(f"no such folder or file: {path}")
    files = list({path.resolve(): path for path in paths if not path.is_dir()}.values())
    answers = [path for path in files if path.suffix.lower() in ANSWER_SUFFIXES]
    if data is not None and not answers:
        raise ConfigError("--data is for a .csv or .jsonl file of answers, and none was given")
    pool = Pool()
    read_runs(paths, pool)
    for path in files:
        if path in answers:
            continue
        if (probes := read_probes(path)) is not None:
            pool.probes += probes
        else:
            pool.add_systems(read_outcomes(path), path)
    # A file of answers names its data set by title, so titles must be distinct by then.
    naming.tell_benchmarks_apart([*pool.systems, *pool.trials])
    read_outside_systems(answers, data, pool)
    return pool


def _data_frame(records: Iterable[dict[str, Any]]) -> pandas.DataFrame:
    rows = list(records)
    return pandas.DataFrame(rows, columns=None if rows else _EMPTY_COLUMNS)

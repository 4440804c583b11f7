"""A report on saved runs."""

import os
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mwpsolver.errors import ConfigError, RunError
from mwpsolver.reports import analysis, published
from mwpsolver.reports.cells import Table
from mwpsolver.reports.outcomes import read_outcomes
from mwpsolver.reports.ranker_tables import ranker_tables
from mwpsolver.reports.systems import System, read_runs, tell_apart
from mwpsolver.reports.template_tables import template_tables

if TYPE_CHECKING:
    import pandas

_MODEL_ORDER = [*published.RANKERS["ilp"], *published.TEMPLATE_MODELS]


class Report:
    """The results of run folders, folders of runs, and files of outcomes."""

    def __init__(self, sources: Iterable[str | os.PathLike[str]]) -> None:
        paths = [Path(source).expanduser() for source in sources]
        for path in paths:
            if not path.exists():
                raise RunError(f"no such folder: {path}")
        systems, self._notes = read_runs([path for path in paths if path.is_dir()])
        for system in (it for path in paths if not path.is_dir() for it in read_outcomes(path)):
            if any(
                (it.benchmark, it.settings) == (system.benchmark, system.settings) for it in systems
            ):
                self._notes.append(
                    f"{system.label} was given twice; the runs or the first file count."
                )
            else:
                systems.append(system)
        if not systems:
            raise RunError(f"no finished run with test results in {', '.join(map(str, paths))}")
        tell_apart(systems)
        self._systems = sorted(systems, key=_place)

    def accuracies(self) -> "pandas.DataFrame":
        """A row for each data set, system and subset. Accuracies are fractions of 1."""
        import pandas

        return pandas.DataFrame(self._accuracies())

    def errors(self, data: str, system: str) -> dict[str, list[str]]:
        """The ids of the problems that are wrong under every seed, by cause."""
        return analysis.persistent_errors(self._find(data, system))

    def compare(self, data: str, first: str, second: str, subset: str = "full") -> dict[str, Any]:
        """The ids that `only_first` and `only_second` get right, and the paired bootstrap's `p`."""
        return analysis.disagreement(self._find(data, first), self._find(data, second), subset)

    def _find(self, data: str, label: str) -> System:
        for system in self._systems:
            if (system.benchmark.title, system.label) == (data, label):
                return system
        raise ConfigError(f"the report has no system {label!r} on {data!r}; see accuracies()")

    @cached_property
    def _tables(self) -> list[Table]:
        return [
            *ranker_tables(self._systems),
            *template_tables(self._systems),
            *map(analysis.overview, analysis.by_benchmark(self._systems)),
            *analysis.disagreements(self._systems),
        ]

    def _accuracies(self) -> list[dict[str, Any]]:
        return [
            {
                "data": it.benchmark.title,
                "protocol": it.benchmark.protocol,
                "system": it.label,
                "subset": subset,
                "n": figure.n,
                "seeds": len(it.counted),
                "accuracy": figure.mean,
                "sd": figure.sd,
                "oracle": oracle.mean,
                "published": published.figure_for(it, subset),
                "missing_folds": sorted(
                    {fold for folds in it.missing_folds().values() for fold in folds}
                ),
            }
            for it in self._systems
            for subset in (*published.ORDER, "without twins")
            if (figure := it.accuracy(subset)) and (oracle := it.oracle(subset))
        ]

    def _as_json(self) -> dict[str, Any]:
        groups = analysis.by_benchmark(self._systems)
        return {
            "accuracies": self._accuracies(),
            "errors": [
                {"data": it.benchmark.title, "system": it.label, **analysis.persistent_errors(it)}
                for it in self._systems
            ],
            "disagreements": [
                analysis.disagreement(*it) for group in groups for it in combinations(group, 2)
            ],
            "tables": [table._asdict() for table in self._tables],
            "notes": self._notes,
        }


def _place(system: System) -> tuple[Any, ...]:
    known = _MODEL_ORDER.index(system.model) if system.model in _MODEL_ORDER else len(_MODEL_ORDER)
    return system.benchmark, system.candidates or "", known, system.label

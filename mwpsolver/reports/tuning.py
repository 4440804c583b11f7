"""Runs that were not tested, by validation accuracy and by the values that were swept."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mwpsolver.reports.cells import Table, listing, percent
from mwpsolver.reports.labels import differing_keys, settings_text, short_keys, value_text
from mwpsolver.reports.systems import Accuracy, Setup, by_benchmark


class Validation(NamedTuple):
    """What one run measured."""

    seed: int
    folds: Sequence[int]
    n: int
    accuracy: float
    oracle: float


@dataclass(eq=False)
class Trial(Setup):
    validations: list[Validation] = field(default_factory=list)

    def folds_of(self, seed: int) -> set[int]:
        return {fold for run in self.validations if run.seed == seed for fold in run.folds}

    @property
    def all_seeds(self) -> list[int]:
        return sorted({run.seed for run in self.validations})

    @property
    def folds(self) -> set[int]:
        return max(map(self.folds_of, self.all_seeds), key=len)

    @property
    def seeds(self) -> list[int]:
        """Those that count: they have the same folds as the most complete one."""
        return [seed for seed in self.all_seeds if self.folds_of(seed) == self.folds]

    def share(self, measure: str = "accuracy") -> Accuracy:
        """Pooled over the folds, and then averaged over the seeds."""
        shares = []
        for seed in self.seeds:
            runs = [run for run in self.validations if run.seed == seed]
            size = sum(run.n for run in runs)
            shares.append(sum(run.n * getattr(run, measure) for run in runs) / size)
        return Accuracy.over_seeds(shares, size)


def swept_keys(trials: Sequence[Trial]) -> list[str]:
    """The config groups that differ, and the settings that differ within one choice of them."""
    choices = [key for key in differing_keys(trials) if key.startswith("names.")]
    alike = defaultdict(list)
    for trial in trials:
        alike[tuple(value_text(trial, key) for key in choices)].append(trial)
    keys = [*choices, *(key for group in alike.values() for key in differing_keys(group))]
    return [key for key in dict.fromkeys(keys) if key != "names.model"]


def label_trials(trials: Sequence[Trial]) -> None:
    for group in by_benchmark(trials).values():
        names = short_keys(swept_keys(group))
        for trial in group:
            trial.label = ", ".join(filter(None, [trial.model, settings_text(trial, names)]))


def tuning_records(trials: Sequence[Trial]) -> Iterator[dict[str, Any]]:
    for benchmark, group in by_benchmark(trials).items():
        keys = swept_keys(group)
        for trial in group:
            accuracy = trial.share()
            yield {
                "data": benchmark.title,
                "protocol": benchmark.protocol,
                "system": trial.label,
                "subset": "validation",
                "n": accuracy.n,
                "seeds": len(trial.seeds),
                "accuracy": accuracy.mean,
                "sd": accuracy.sd,
                "oracle": trial.share("oracle").mean,
                "missing_folds": sorted(set(range(benchmark.folds)) - trial.folds),
            } | {key: trial.settings.get(key) for key in keys}


def tuning_table(trials: Sequence[Trial]) -> Table:
    """Of the trials on one benchmark."""
    names = short_keys(swept_keys(trials))
    columns = ["model", *names.values(), "seeds", "folds", "n", "validation accuracy", "oracle"]
    rows, notes = [], ["These runs were not tested."]
    for trial in trials:
        accuracy, oracle = trial.share(), trial.share("oracle")._replace(sd=None)
        counts = [str(len(trial.seeds)), listing(sorted(trial.folds)), str(accuracy.n)]
        values = [value_text(trial, key) for key in names]
        rows.append([trial.model, *values, *counts, percent(accuracy), percent(oracle)])
        if left_out := [seed for seed in trial.all_seeds if seed not in trial.seeds]:
            notes.append(f"{trial.label}: seed {listing(left_out)} lacks folds and is left out.")
    folds = max((trial.folds for trial in trials), key=len)
    means = {at: trial.share().mean for at, trial in enumerate(trials) if trial.folds == folds}
    if len(means) < len(trials):
        notes.append(f"The best is chosen among those with fold {listing(sorted(folds))}.")
    best = [(at, len(columns) - 2) for at, mean in means.items() if mean == max(means.values())]
    title = f"{trials[0].benchmark.title}: tuning, by validation accuracy"
    return Table(title, columns, rows, " ".join(notes), best)

"""Tables of the runs with `test=false`: their validation accuracies and the swept settings.

A trial is a model with one choice of settings, pooled over the seeds and folds of such runs. A
benchmark is a data set with one way of splitting it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from mwpsolver.reports.naming import short_keys, swept_keys, value_text
from mwpsolver.reports.systems import Trial, by_benchmark
from mwpsolver.reports.tables.cells import Table, accuracy_text, comma_list


def tuning_records(trials: Sequence[Trial]) -> Iterator[dict[str, Any]]:
    """Yield a record of plain values for each trial, for data frames, CSV and JSON."""
    for benchmark, group in by_benchmark(trials).items():
        keys = swept_keys(group)
        for trial in group:
            accuracy = trial.accuracy()
            yield {
                "data": benchmark.title,
                "protocol": benchmark.protocol,
                "system": trial.label,
                "subset": "validation",
                "n": accuracy.n,
                "seeds": len(trial.seeds),
                "accuracy": accuracy.mean,
                "sd": accuracy.sd,
                "oracle": trial.accuracy("oracle").mean,
                "missing_folds": sorted(set(range(benchmark.folds)) - trial.folds),
            } | {key: trial.settings.get(key) for key in keys}


def tuning_table(trials: Sequence[Trial]) -> Table:
    """Tabulate the trials of one benchmark, with a column for each swept setting."""
    keys = short_keys(swept_keys(trials))
    columns = ["model", *keys.values(), "seeds", "folds", "n", "validation accuracy", "oracle"]
    rows, notes = [], ["These runs were not tested."]
    for trial in trials:
        accuracy, oracle = trial.accuracy(), trial.accuracy("oracle")._replace(sd=None)
        counts = [str(len(trial.seeds)), comma_list(sorted(trial.folds)), str(accuracy.n)]
        values = [value_text(trial, key) for key in keys]
        rows.append([trial.model, *values, *counts, accuracy_text(accuracy), accuracy_text(oracle)])
        if left_out := [seed for seed in trial.all_seeds if seed not in trial.seeds]:
            notes.append(f"{trial.label}: seed {comma_list(left_out)} lacks folds and is left out.")
    folds = max((trial.folds for trial in trials), key=len)
    means = {row: trial.accuracy().mean for row, trial in enumerate(trials) if trial.folds == folds}
    if len(means) < len(trials):
        notes.append(f"The best is chosen among those with fold {comma_list(sorted(folds))}.")
    accuracy_column = len(columns) - 2
    best = [(row, accuracy_column) for row, mean in means.items() if mean == max(means.values())]
    title = f"{trials[0].benchmark.title}: tuning, by validation accuracy"
    return Table(title, columns, rows, " ".join(notes), best)

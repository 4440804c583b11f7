"""The summary of a report: every system on every data set, beside the best published figures.

A system is a model with one choice of settings, pooled over its seeds and folds. A trial is the
same, but was only validated. A benchmark is a data set with one way of splitting it. A system's
standing is the group in which it competes, such as ensembles or outside systems.
"""

from collections.abc import Iterator, Sequence

from mwpsolver.reports.naming import listing_order
from mwpsolver.reports.published import PROTOCOL_LEGEND, best_on, results_on
from mwpsolver.reports.systems import (
    WITHOUT_TWINS,
    Benchmark,
    Standing,
    System,
    Trial,
    by_benchmark,
)
from mwpsolver.reports.tables.cells import Table, accuracy_text

TWINS_LEGEND = (
    "Twins are test problems that the training data has too, with other numbers. Where they move "
    "an accuracy by a point or more, it is given without them."
)

_NOTABLE_MOVE = 0.01


def is_moved_by_twins(system: System) -> bool:
    """Tell whether leaving out the twins of its training problems changes a system's accuracy.

    The training data of an outside system is unknown, so it is never said to have twins.
    """
    full, without = system.accuracy(), system.accuracy(WITHOUT_TWINS)
    if system.standing is Standing.OUTSIDE or full is None:
        return False
    return without is None or abs(full.mean - without.mean) >= _NOTABLE_MOVE


def summary_subset(system: System) -> str:
    """Name the subset whose accuracy stands for a system: all problems, or those without twins."""
    return WITHOUT_TWINS if is_moved_by_twins(system) else "full"


def _summary_text(system: System) -> str:
    """Write a system's accuracy, as in `75.2 ± 0.4` or `86.7 (94.1 with twins)`."""
    text = accuracy_text(system.accuracy(summary_subset(system)))
    if is_moved_by_twins(system) and (full := system.accuracy()):
        text += f" ({100 * full.mean:.1f} with twins)"
    return text


def summary_tables(systems: Sequence[System]) -> Iterator[Table]:
    """Tabulate the systems' accuracies, and then the published results on their data sets."""
    if not systems:
        return
    yield _systems_by_data_sets(systems)
    rows = [
        [benchmark.title, system, f"{percent:.1f}{marks}", protocol, source]
        for benchmark in by_benchmark(systems)
        for system, percent, source, marks, protocol in results_on(benchmark)
    ]
    if rows:
        columns = ["data", "system", "accuracy", "protocol", "read from"]
        note = f"{PROTOCOL_LEGEND} Large prompted models, which score far higher, are not listed."
        yield Table("Published figures and their protocols", columns, rows, note, name="published")


def _systems_by_data_sets(systems: Sequence[System]) -> Table:
    """Make a table with a column for each benchmark, and a group of rows for each standing."""
    benchmarks = list(by_benchmark(systems))
    rows: list[list[str]] = []
    best, headings = [], []

    def add_heading(heading: str) -> None:
        headings.append(len(rows))
        rows.append([heading] + [""] * len(benchmarks))

    for standing, group in _by_standing(systems).items():
        add_heading(standing.value)
        winners = [system for rivals in by_benchmark(group).values() for system in _leaders(rivals)]
        for label in dict.fromkeys(system.label for system in sorted(group, key=listing_order)):
            row = [label] + ["-"] * len(benchmarks)
            for system in (system for system in group if system.label == label):
                column = 1 + benchmarks.index(system.benchmark)
                suffix = " (some folds)" if system.lacking_folds else ""
                row[column] = _summary_text(system) + suffix
                if system in winners:
                    best.append((len(rows), column))
            rows.append(row)
    if any(map(best_on, benchmarks)):
        add_heading("Published")
        rows += _published_rows(benchmarks)
    note = "In percent, as mean ± standard deviation over seeds. Each group's best is in bold."
    if any(map(is_moved_by_twins, systems)):
        note += f" {TWINS_LEGEND} Published figures include them."
    if needs_protocol_legend(systems):
        note += f" {PROTOCOL_LEGEND}"
    columns = ["system", *(benchmark.title for benchmark in benchmarks)]
    return Table("Answer accuracy of every system", columns, rows, note, best, headings, "summary")


def _published_rows(benchmarks: Sequence[Benchmark]) -> list[list[str]]:
    best = [str(best_on(benchmark) or "-") for benchmark in benchmarks]
    strict = [str(best_on(benchmark, may_have_marks=False) or "-") for benchmark in benchmarks]
    if strict == best or set(strict) == {"-"}:
        return [["best", *best]]
    return [["best", *best], ["best, same protocol", *strict]]


def needs_protocol_legend(systems: Sequence[System]) -> bool:
    """Tell whether the best published result on any of the systems' benchmarks has a footnote mark.

    `PROTOCOL_LEGEND` explains the marks: the epoch was picked on test data, or the training data
    differs.
    """
    return any(best and best.marks for best in map(best_on, by_benchmark(systems)))


def headlines(systems: Sequence[System], trials: Sequence[Trial]) -> Iterator[tuple[str, str]]:
    """Yield each benchmark's title, with sentences on which of the systems or trials lead on it."""
    for benchmark, group in by_benchmark(systems).items():
        sentences = []
        for standing, rivals in _by_standing(group).items():
            if leaders := _leaders(rivals):
                best = leaders[0]
                sentences.append(f"{standing}: {_summary_text(best)} by {best.label}.")
            else:
                sentences.append(f"{standing}: no system has all folds yet.")
        if published := best_on(benchmark):
            figure = f"{published.percent:.1f}{published.marks}"
            sentences.append(f"Best published: {figure} by {published.system}.")
        yield benchmark.title, " ".join(sentences)
    for benchmark, tried in by_benchmark(trials).items():
        leader = max(tried, key=lambda trial: (len(trial.folds), trial.accuracy().mean))
        result = f"{accuracy_text(leader.accuracy())} on validation by {leader.label}"
        yield benchmark.title, f"Tuning, best of {len(tried)}: {result}."


def _by_standing(systems: Sequence[System]) -> dict[Standing, list[System]]:
    groups: dict[Standing, list[System]] = {standing: [] for standing in Standing}
    for system in systems:
        groups[system.standing].append(system)
    return {standing: group for standing, group in groups.items() if group}


def _leaders(systems: Sequence[System]) -> list[System]:
    """Find the systems that tie for the best accuracy, among those that have all folds."""
    complete = [system for system in systems if not system.lacking_folds]
    keys = [system.ranking_key(summary_subset(system)) for system in complete]
    return [system for system, key in zip(complete, keys, strict=True) if key == max(keys)]

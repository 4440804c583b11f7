"""What a report opens with: every system on every data set, beside the best published figures."""

from collections.abc import Iterator, Sequence

from mwpsolver.reports import best_published
from mwpsolver.reports.best_published import PICKED_ON_TEST, best_on, results_on
from mwpsolver.reports.cells import Table, percent
from mwpsolver.reports.labels import place_of
from mwpsolver.reports.systems import Standing, System, by_benchmark
from mwpsolver.reports.tuning import Trial

_PARTIAL = " (some folds)"


def leaders(systems: Sequence[System]) -> list[System]:
    """The most accurate of one benchmark's systems. One that lacks folds does not compete."""
    whole = [system for system in systems if not system.lacking_folds]
    best = max((system.merit() for system in whole), default=None)
    return [system for system in whole if system.merit() == best]


def summary_tables(systems: Sequence[System]) -> Iterator[Table]:
    if not systems:
        return
    yield _systems_by_data_sets(systems)
    rows = [
        [benchmark.title, system, f"{figure:.1f}{marks}", protocol, source]
        for benchmark in by_benchmark(systems)
        for system, figure, source, marks, protocol in results_on(benchmark)
    ]
    if rows:
        columns = ["data", "system", "accuracy", "protocol", "read from"]
        note = (
            f"{best_published.MARKS} Large prompted models, which score far higher, are not listed."
        )
        yield Table("Published figures and their protocols", columns, rows, note)


def _systems_by_data_sets(systems: Sequence[System]) -> Table:
    benchmarks = list(by_benchmark(systems))
    rows: list[list[str]] = []
    best, headings = [], []

    def open_group(heading: str) -> None:
        headings.append(len(rows))
        rows.append([heading, *[""] * len(benchmarks)])

    for standing in Standing:
        if not (group := [system for system in systems if system.standing is standing]):
            continue
        open_group(standing.value)
        winners = [system for own in by_benchmark(group).values() for system in leaders(own)]
        for label in dict.fromkeys(system.label for system in sorted(group, key=place_of)):
            row = [label, *["-"] * len(benchmarks)]
            for system in (system for system in group if system.label == label):
                column = 1 + benchmarks.index(system.benchmark)
                row[column] = percent(system.accuracy()) + _PARTIAL * bool(system.lacking_folds)
                best += [(len(rows), column)] * (system in winners)
            rows.append(row)
    note = "In percent, as mean ± standard deviation over seeds. Each group's best is in bold."
    if any(published := list(map(best_on, benchmarks))):
        open_group("Published")
        rows.append(["best", *(str(result or "-") for result in published)])
        stricter = [best_on(benchmark, may_pick_on_test=False) for benchmark in benchmarks]
        if stricter != published:
            cells = (str(result or "-") for result in stricter)
            rows.append([f"best without {PICKED_ON_TEST}", *cells])
        if any(result and result.marks for result in published):
            note += f" {best_published.MARKS}"
    columns = ["system", *(benchmark.title for benchmark in benchmarks)]
    return Table("Answer accuracy of every system", columns, rows, note, best, headings)


def findings(systems: Sequence[System], trials: Sequence[Trial]) -> Iterator[tuple[str, str]]:
    """For each data set, its title and who leads on it."""
    for benchmark, group in by_benchmark(systems).items():
        sentences = []
        for standing in Standing:
            own = [system for system in group if system.standing is standing]
            if best := next(iter(leaders(own)), None):
                sentences.append(f"{standing}: {percent(best.accuracy())} by {best.label}.")
            elif own:
                sentences.append(f"{standing}: no system has all folds yet.")
        if published := best_on(benchmark):
            marked = f"{published.percent:.1f}{published.marks}"
            sentences.append(f"Best published: {marked} by {published.system}.")
        yield benchmark.title, " ".join(sentences)
    for benchmark, tried in by_benchmark(trials).items():
        leader = max(tried, key=lambda trial: (len(trial.folds), trial.share().mean))
        found = f"{percent(leader.share())} on validation by {leader.label}"
        yield benchmark.title, f"Tuning, best of {len(tried)}: {found}."

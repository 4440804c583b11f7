"""The tables that any runs get: an overview, their errors, and where they disagree."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from mwpsolver.reports.bootstrap import p_value
from mwpsolver.reports.cells import Table, percent
from mwpsolver.reports.systems import ERROR_KINDS, RIGHT, System

_COMPARED = 3


def persistent_errors(system: System) -> dict[str, list[str]]:
    """The ids of the problems that are wrong under every seed, by cause."""
    errors: dict[str, list[str]] = {cause: [] for cause in ERROR_KINDS.values()}
    for id in system.ids():
        letters = [outcomes[id] for outcomes in system.counted]
        if RIGHT not in letters:
            errors[ERROR_KINDS[max(letters)]].append(id)  # in reach under any seed: ranked wrong
    return errors


def disagreement(first: System, second: System, subset: str = "full") -> dict[str, Any]:
    """The problems that one system gets right under most seeds, and the other does not."""
    ours, theirs = first.scores(subset), second.scores(subset)
    shared = sorted(ours.keys() & theirs.keys())
    return {
        "data": first.benchmark.title,
        "first": first.label,
        "second": second.label,
        "only_first": [id for id in shared if ours[id] > 0.5 >= theirs[id]],
        "only_second": [id for id in shared if theirs[id] > 0.5 >= ours[id]],
        "p": p_value(ours, theirs),
    }


def by_benchmark(systems: Sequence[System]) -> list[list[System]]:
    benchmarks = dict.fromkeys(system.benchmark for system in systems)
    return [[it for it in systems if it.benchmark == benchmark] for benchmark in benchmarks]


def overview(systems: Sequence[System]) -> Table:
    """Of the systems of one benchmark."""
    rows, notes = [], ["The last three columns count the problems that are wrong under every seed."]
    for it in systems:
        oracle = it.oracle()
        figures = it.accuracy(), it.accuracy("without twins"), oracle and oracle._replace(sd=None)
        counts = len(it.counted), len(it.ids())
        errors = map(len, persistent_errors(it).values())
        rows.append([it.label, *map(str, counts), *map(percent, figures), *map(str, errors)])
        for seed, folds in it.missing_folds().items():
            left_out = " and is left out" * (it.outcomes[seed] not in it.counted)
            notes.append(
                f"{it.label}: seed {seed} lacks fold {', '.join(map(str, folds))}{left_out}."
            )
    if sources := sorted({source for it in systems if (source := it.settings["pretrained"])}):
        notes.append(f"Pretrained: {', '.join(sources)}.")
    benchmark = systems[0].benchmark
    columns = ["system", "seeds", "n", "accuracy", "without twins", "oracle", *ERROR_KINDS.values()]
    return Table(f"{benchmark.title}: {benchmark.protocol}", columns, rows, " ".join(notes))


def disagreements(systems: Sequence[System]) -> Iterator[Table]:
    rows = []
    for group in by_benchmark(systems):
        leaders = sorted(group, key=lambda it: it.accuracy() or (), reverse=True)[:_COMPARED]
        for found in (disagreement(*pair) for pair in combinations(leaders, 2)):
            counts = (str(len(found[it])) for it in ("only_first", "only_second"))
            rows.append(
                [found["data"], found["first"], found["second"], *counts, f"{found['p']:.3f}"]
            )
    if rows:
        columns = ["data", "first", "second", "only first right", "only second right", "p"]
        note = (
            "Right means under most seeds. The JSON format has every pair, with the problems' ids."
        )
        yield Table("Where the leading systems disagree", columns, rows, note)

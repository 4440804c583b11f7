"""The tables of each benchmark: an overview, subsets and tags, and where systems disagree."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from mwpsolver.reports.bootstrap import LEGEND, mark, p_value
from mwpsolver.reports.cells import Table, basis, listing, percent
from mwpsolver.reports.published import ORDER
from mwpsolver.reports.systems import (
    ERROR_KINDS,
    RIGHT,
    WITHOUT_TWINS,
    Standing,
    System,
    by_benchmark,
)

_COMPARED = 3


def persistent_errors(system: System) -> dict[str, list[str]]:
    """The ids of the problems that are wrong under every seed, by cause."""
    errors: dict[str, list[str]] = {cause: [] for cause in system.error_kinds.values()}
    counted = system.counted
    for id in system.ids():
        letters = [outcomes[id] for outcomes in counted]
        if RIGHT not in letters:
            # In reach under any seed, it was ranked wrong.
            errors[system.error_kinds[max(letters)]].append(id)
    return errors


def disagreement(first: System, second: System, subset: str = "full") -> dict[str, Any]:
    """The problems that one system gets right under most seeds, and the other does not."""
    ours, theirs = first.right_shares(subset), second.right_shares(subset)
    shared = sorted(ours.keys() & theirs.keys())
    return {
        "data": first.benchmark.title,
        "first": first.label,
        "second": second.label,
        "only_first": [id for id in shared if ours[id] > 0.5 >= theirs[id]],
        "only_second": [id for id in shared if theirs[id] > 0.5 >= ours[id]],
        "p": p_value(ours, theirs),
    }


def p_between(first: System, second: System, subset: str = "full") -> float:
    return p_value(first.right_shares(subset), second.right_shares(subset))


def baseline_of(systems: Sequence[System]) -> System:
    """What the others are tested against: if possible, the best under the standard protocol."""
    return max(
        systems,
        key=lambda system: (
            len(system.ids()),
            system.standing is Standing.STANDARD,
            system.merit(),
        ),
    )


def benchmark_tables(systems: Sequence[System]) -> Iterator[Table]:
    """Of the systems of one benchmark."""
    baseline, title = baseline_of(systems), systems[0].benchmark.title
    yield _overview(systems, baseline)
    note = basis(systems) + f" {LEGEND} from {baseline.label}." * (len(systems) > 1)

    def cell(system: System, subset: str) -> str:
        return percent(system.accuracy(subset), mark=mark(p_between(system, baseline, subset)))

    if has_subsets(systems):
        rows = [["problems", *(str(len(baseline.ids(subset))) for subset in ORDER)]]
        rows += [[system.label, *(cell(system, subset) for subset in ORDER)] for system in systems]
        yield Table(f"{title}: accuracy by subset", ["system", *ORDER], rows, note)
    for tag, values in baseline.tags.items():
        rows = [
            [value, str(len(ids)), *(cell(system, f"{tag}={value}") for system in systems)]
            for value, ids in values.items()
        ]
        columns = [tag, "problems", *(system.label for system in systems)]
        yield Table(f"{title}: accuracy by {tag}", columns, rows, note)


def has_subsets(systems: Sequence[System]) -> bool:
    """They are defined by gold equations, which a data set may lack."""
    return any(system.ids("single") or system.ids("multi") for system in systems)


def _overview(systems: Sequence[System], baseline: System) -> Table:
    rows, notes = [], ["The last three columns count the problems that are wrong under every seed."]
    if len(systems) > 1:
        notes.append(f"p is that of the difference from {baseline.label}.")
    for system in systems:
        size, errors = len(system.ids()), persistent_errors(system)
        rows.append(
            [
                system.label,
                str(len(system.seeds)),
                str(size),
                percent(system.accuracy()),
                "-" if system is baseline else _p_text(p_between(system, baseline)),
                str(size - len(system.ids(WITHOUT_TWINS))),
                percent(system.accuracy(WITHOUT_TWINS)),
                percent(system.oracle()),
                *(
                    str(len(errors[cause])) if cause in errors else "-"
                    for cause in ERROR_KINDS.values()
                ),
            ]
        )
        missing = system.missing_folds()
        for seed in sorted(system.outcomes):
            fault = f"lacks fold {listing(missing[seed])}" if seed in missing else ""
            if seed not in system.seeds:
                fault = f"{fault or 'has other problems'} and is left out"
            notes += [f"{system.label}: seed {seed} {fault}."] * bool(fault)
    if any(system.standing is Standing.OUTSIDE for system in systems):
        notes.append(
            "An outside system's twins are counted against our training data, not its own."
        )
    if sources := {source for system in systems if (source := system.settings.get("pretrained"))}:
        notes.append(f"Pretrained: {listing(sorted(sources))}.")
    benchmark = baseline.benchmark
    columns = ["system", "seeds", "n", "accuracy", "p", "twins", WITHOUT_TWINS, "oracle"]
    title = f"{benchmark.title}: {benchmark.protocol}"
    return Table(title, [*columns, *ERROR_KINDS.values()], rows, " ".join(notes))


def _p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def disagreements(systems: Sequence[System]) -> Iterator[Table]:
    rows = []
    for group in by_benchmark(systems).values():
        pairs = list(combinations(sorted(group, key=System.merit, reverse=True)[:_COMPARED], 2))
        baseline = baseline_of(group)
        for system in group:
            is_listed = any({system, baseline} <= set(pair) for pair in pairs)
            if system.standing is Standing.OUTSIDE and system is not baseline and not is_listed:
                pairs.append((baseline, system))
        for found in (disagreement(*pair) for pair in pairs):
            counts = (str(len(found[side])) for side in ("only_first", "only_second"))
            rows.append(
                [found["data"], found["first"], found["second"], *counts, _p_text(found["p"])]
            )
    if rows:
        columns = ["data", "first", "second", "only first right", "only second right", "p"]
        note = (
            "Right means under most seeds. The JSON format has every pair, with the problems' ids."
        )
        yield Table("Where the leading systems disagree", columns, rows, note)

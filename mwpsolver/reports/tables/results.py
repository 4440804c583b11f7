"""The table for a paper: each system's accuracy on each data set, with intervals and significance.

A system is a model with one choice of settings, pooled over its seeds and folds.
"""

import statistics
from collections.abc import Sequence

from mwpsolver.reports.comparisons import baseline_of, bootstrap_p_value, significance_mark
from mwpsolver.reports.intervals import interval_text, share_interval
from mwpsolver.reports.naming import listing_order
from mwpsolver.reports.systems import WITHOUT_TWINS, System, by_benchmark
from mwpsolver.reports.tables.cells import Table
from mwpsolver.reports.tables.summary import is_moved_by_twins

NAME = "results"


def results_table(systems: Sequence[System]) -> Table:
    """Make a table with a row for each system, and a column for each data set."""
    groups = list(by_benchmark(systems).values())
    rows = []
    for label in dict.fromkeys(system.label for system in sorted(systems, key=listing_order)):
        seeds = sorted({len(system.seeds) for system in systems if system.label == label})
        rows.append([label, " or ".join(map(str, seeds)), *(_cell(label, own) for own in groups)])
    notes = ["In percent, as the mean over seeds, with a 95% Wilson interval over the problems."]
    if len(systems) > len(groups):
        notes.append(
            f"*, † and ‡ mark a difference from {_baselines_text(groups)} at p < 0.1, 0.05 and "
            "0.01, by a paired bootstrap."
        )
    if any(map(is_moved_by_twins, systems)):
        notes.append(
            "Twins are test problems that a system's training data has too, with other numbers."
        )
    columns = ["system", "seeds", *map(_heading, groups)]
    return Table("Answer accuracy", columns, rows, " ".join(notes), name=NAME)


def _baselines_text(groups: Sequence[Sequence[System]]) -> str:
    """Name the system that the others are tested against, for each data set if they differ."""
    baselines = [baseline_of(group) for group in groups if len(group) > 1]
    if len({system.label for system in baselines}) == 1:
        return baselines[0].label
    return "; ".join(f"{system.label} on {system.benchmark.title}" for system in baselines)


def _heading(rivals: Sequence[System]) -> str:
    title = rivals[0].benchmark.title
    return f"{title}, {WITHOUT_TWINS}" if any(map(is_moved_by_twins, rivals)) else title


def _right_shares(system: System, rivals: Sequence[System]) -> dict[str, float]:
    """Return a system's results by id. If twins move any rival, those of all are left out."""
    shares = system.right_shares()
    if not any(map(is_moved_by_twins, rivals)):
        return shares
    twins = {id for rival in rivals for id, case in rival.cases.items() if case.twin}
    return {id: share for id, share in shares.items() if id not in twins}


def _cell(label: str, rivals: Sequence[System]) -> str:
    system = next((system for system in rivals if system.label == label), None)
    if system is None or not (shares := _right_shares(system, rivals)):
        return "-"
    mean = statistics.fmean(shares.values())
    p = bootstrap_p_value(shares, _right_shares(baseline_of(rivals), rivals))
    interval = interval_text(share_interval(mean, len(shares)))
    cell = f"{100 * mean:.1f}{significance_mark(p)} {interval}"
    return f"{cell} (some folds)" if system.lacking_folds else cell

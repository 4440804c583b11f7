"""The tables of probes, which compare a system's answers before and after edits of the problems."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from mwpsolver.probes.edits import EDITS, Effect
from mwpsolver.probes.results import EditCounts, Probe
from mwpsolver.reports.intervals import change_interval, interval_text, share_interval
from mwpsolver.reports.tables.cells import Table

TRAINED_MARK = "*"
TRAINED_LEGEND = f"{TRAINED_MARK} The system trained on edits of this kind."


def by_data(probes: Sequence[Probe]) -> dict[str, list[Probe]]:
    """Group probes by their data set, keeping their order."""
    groups = defaultdict(list)
    for probe in probes:
        groups[probe.data].append(probe)
    return dict(groups)


def edits_with_answer(has_answer: bool) -> list[str]:
    """Name the edits after which a problem has an answer, or those after which it has none."""
    return [
        name for name, edit in EDITS.items() if (edit.effect is not Effect.REMOVES) == has_answer
    ]


def probe_tables(probes: Sequence[Probe]) -> Iterator[Table]:
    """Make two tables for each data set: of the edits that leave an answer, and of the others."""
    for data, group in by_data(probes).items():
        columns = ["before", "after", "lost", "gained", "change", "95% interval"]
        note = "Accuracies are in percent of the problems that the edit fits; the rest are skipped."
        table = Table(f"{data}: accuracy before and after an edit", columns, [], note)
        yield _filled(table, group, edits_with_answer(True), _accuracy_cells, f"{data}/probes")
        columns = ["declined before", "declined", "95% interval", "old answer", "95% interval"]
        note = "In percent. To decline is to give no answer, which is right only after the edit."
        table = Table(f"{data}: edits that leave no answer", columns, [], note)
        yield _filled(table, group, edits_with_answer(False), _decline_cells, f"{data}/declines")


def _filled(
    empty: Table,
    probes: Sequence[Probe],
    edits: Sequence[str],
    cells: Callable[[EditCounts], list[str]],
    name: str,
) -> Table:
    """Give a table a group of rows for each system, with a row for each edit."""
    columns = ["edit", "problems", "skipped", *empty.columns]
    rows: list[list[str]] = []
    headings = []
    for probe in probes:
        headings.append(len(rows))
        heading = f"{probe.system}, seed {probe.seed}" if probe.seed else probe.system
        if probe.twins:
            heading += f" ({probe.twins} of the {probe.problems} problems have a twin in training)"
        rows.append([heading] + [""] * (len(columns) - 1))
        for edit in edits:
            counts = probe.edits[edit]
            sizes = str(counts.problems), str(probe.problems - counts.problems)
            figures = cells(counts) if counts.problems else ["-"] * len(empty.columns)
            rows.append([edit + TRAINED_MARK * counts.trained_on, *sizes, *figures])
    is_any_trained = any(probe.edits[edit].trained_on for probe in probes for edit in edits)
    note = f"{empty.note} {TRAINED_LEGEND}" if is_any_trained else empty.note
    return empty._replace(columns=columns, rows=rows, note=note, headings=headings, name=name)


def _accuracy_cells(counts: EditCounts) -> list[str]:
    size = counts.problems
    return [
        f"{100 * counts.right_before / size:.1f}",
        f"{100 * counts.right_after / size:.1f}",
        str(counts.lost),
        str(counts.gained),
        f"{100 * (counts.gained - counts.lost) / size:+.1f}",
        interval_text(change_interval(counts.lost, counts.gained, size), sign="+"),
    ]


def _decline_cells(counts: EditCounts) -> list[str]:
    cells = [f"{100 * counts.declined_before / counts.problems:.1f}"]
    for count in (counts.right_after, counts.old_answers):
        share = count / counts.problems
        cells += [f"{100 * share:.1f}", interval_text(share_interval(share, counts.problems))]
    return cells

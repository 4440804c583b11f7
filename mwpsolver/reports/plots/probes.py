"""The plot of probes, which compare a system's answers before and after edits of the problems."""

from collections.abc import Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.probes.results import EditCounts, Probe
from mwpsolver.reports.intervals import change_interval, share_interval
from mwpsolver.reports.plots import drawing
from mwpsolver.reports.report import Report
from mwpsolver.reports.tables.probes import edits_with_answer

_Estimate = tuple[float, tuple[float, float]]


def plot_probes(report: Report, data: str | None = None) -> Figure:
    """Plot what each edit does to each system's accuracy, and how systems take unanswerable texts.

    Args:
        report: The results to draw from, which need a file from `mwpsolver probe --output`.
        data: A data set that was probed; by default the first.
    """
    probes = report._probes_on(data)
    answerable, unanswerable = edits_with_answer(True), edits_with_answer(False)
    height = 1.2 + len(answerable) * (0.2 + 0.11 * len(probes))
    figure = Figure(figsize=(drawing.WIDTH, height), layout="constrained")
    panels = figure.subplot_mosaic([["change", "declined"], ["change", "old"]])
    _draw(panels["change"], probes, answerable, _change, "change in accuracy (points)")
    _draw(panels["declined"], probes, unanswerable, _declined, "declined (%), which is right")
    _draw(panels["old"], probes, unanswerable, _old_answers, "still the old answer (%)")
    panels["change"].axvline(0, color="black", linewidth=0.8)
    for name in ("declined", "old"):
        panels[name].set_xlim(-2, 102)
    panels["change"].set_title(drawing.plain_text(probes[0].data), loc="left", fontsize=10)
    drawing.add_footnote(
        figure, "Lines are 95% intervals. A hollow dot: the system trained on edits of that kind."
    )
    return drawing.add_legend(figure, legend_on_top=True)


def _draw(
    axes: Axes,
    probes: Sequence[Probe],
    edits: Sequence[str],
    estimate: Callable[[EditCounts], _Estimate],
    label: str,
) -> None:
    """Draw a dot and an interval for each system, in a row for each edit."""
    for index, (probe, colour) in enumerate(zip(probes, drawing.colours_for(probes), strict=True)):
        name = drawing.wrapped(drawing.plain_text(probe.system).lstrip("_"))
        axes.plot([], [], "o-", color=colour, label=name)
        for row, edit in enumerate(edits):
            if not (counts := probe.edits[edit]).problems:
                continue
            value, (low, high) = estimate(counts)
            height = row + 0.7 * ((index + 0.5) / len(probes) - 0.5)
            axes.plot([100 * low, 100 * high], [height, height], color=colour)
            fill = "white" if counts.trained_on else colour
            axes.plot(100 * value, height, "o", color=colour, markerfacecolor=fill, markersize=5)
    axes.set_yticks(range(len(edits)), edits, fontsize=9)
    axes.set_ylim(len(edits) - 0.5, -0.5)
    axes.set_xlabel(label)


def _change(counts: EditCounts) -> _Estimate:
    interval = change_interval(counts.lost, counts.gained, counts.problems)
    return (counts.gained - counts.lost) / counts.problems, interval


def _declined(counts: EditCounts) -> _Estimate:
    share = counts.right_after / counts.problems
    return share, share_interval(share, counts.problems)


def _old_answers(counts: EditCounts) -> _Estimate:
    share = counts.old_answers / counts.problems
    return share, share_interval(share, counts.problems)

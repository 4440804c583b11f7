"""Plots of accuracies and errors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.errors import ConfigError
from mwpsolver.reports import analysis
from mwpsolver.reports.best_published import OTHER_TRAINING, PICKED_ON_TEST, best_on
from mwpsolver.reports.cells import listing
from mwpsolver.reports.drawing import COLOURS, WIDTH, colours_for, finished, label_of, plain
from mwpsolver.reports.published import ORDER, PaperFigure, figure_for
from mwpsolver.reports.report import Report
from mwpsolver.reports.systems import (
    ERROR_KINDS,
    OUTSIDE_ERROR_KINDS,
    Accuracy,
    Standing,
    System,
    by_benchmark,
)

_BAR_COLOURS = dict(zip(Standing, ("#9ecae1", "#c7e9c0", "#fdd9a0", "#d9d9d9"), strict=True))
# By whether the paper's split is ours.
_PAPER_MARKS = {
    True: ("D", "white", "the model's paper, same split"),
    False: ("X", "#d55e00", "the model's paper, another split"),
}
_BEST_LINES = {
    "": ("solid", "best published, same protocol"),
    PICKED_ON_TEST: ("dashed", "best published, epoch picked on test data"),
    OTHER_TRAINING: ("dotted", "best published, other training data"),
    PICKED_ON_TEST + OTHER_TRAINING: (
        "dashdot",
        "best published, other training data, epoch picked on test data",
    ),
}


def plot_accuracies(report: Report) -> Figure:
    """Each system's accuracy, with its oracle and the published figures."""
    figure, panels = _panels(report)
    for axes, systems in panels:
        for row, system in enumerate(systems):
            mean, spread = _percentages(system.accuracy())
            colour, standing = _BAR_COLOURS[system.standing], system.standing.lower()
            axes.barh(row, mean, xerr=spread, color=colour, label=standing)
            axes.text(1, row, f"{mean:.1f}", va="center", fontsize=8)
            if oracle := system.oracle():
                axes.scatter(100 * oracle.mean, row, marker="|", color="black", label="oracle")
            if paper := figure_for(system, "full"):
                _mark_paper(axes, paper, paper.percent, row)
        benchmark = systems[0].benchmark
        for best in dict.fromkeys([best_on(benchmark), best_on(benchmark, may_pick_on_test=False)]):
            if best:
                style, meaning = _BEST_LINES[best.marks]
                axes.axvline(best.percent, color="#7b3294", linestyle=style, label=meaning)
        axes.set_xlim(0, 101)
    figure.axes[-1].set_xlabel("answer accuracy (%)")
    return finished(figure, legend_on_top=True)


def plot_errors(report: Report) -> Figure:
    """The share of problems that are wrong under every seed, by cause."""
    figure, panels = _panels(report)
    colours = dict(zip((ERROR_KINDS | OUTSIDE_ERROR_KINDS).values(), COLOURS, strict=False))
    for axes, systems in panels:
        for row, system in enumerate(systems):
            left = 0.0
            for cause, ids in analysis.persistent_errors(system).items():
                share = 100 * len(ids) / len(system.ids())
                axes.barh(row, share, left=left, color=colours[cause], label=cause)
                left += share
    figure.axes[-1].set_xlabel("problems wrong under every seed (%)")
    return finished(figure, legend_on_top=True)


def plot_subsets(report: Report, data: str) -> Figure:
    """The accuracy of each system of one data set on the seven subsets."""
    return _bars(report._systems_on(data), {name: name for name in ORDER}, f"{data}, by subset")


def plot_tag(report: Report, data: str, tag: str) -> Figure:
    """The accuracy of each system of one data set by a tag, such as `grade`."""
    systems = report._systems_on(data)
    tags = analysis.baseline_of(systems).tags
    if tag not in tags:
        raise ConfigError(f"{data} has no tag {tag!r}; it has: {listing(tags) or 'none'}")
    return _bars(systems, {f"{tag}={value}": value for value in tags[tag]}, f"{data}, by {tag}")


def _bars(systems: Sequence[System], subsets: Mapping[str, str], title: str) -> Figure:
    """`subsets` has the text to write under each."""
    is_crowded = len(subsets) * max(map(len, subsets.values())) > 100
    figure = Figure(figsize=(WIDTH, 3.4 + is_crowded), layout="constrained")
    axes, width = figure.subplots(), 0.85 / len(systems)
    for at, (system, colour) in enumerate(zip(systems, colours_for(systems), strict=True)):
        places = np.arange(len(subsets)) + (at - (len(systems) - 1) / 2) * width
        means, spreads = np.transpose([_percentages(system.accuracy(name)) for name in subsets])
        axes.bar(places, means, width, yerr=spreads, color=colour, label=label_of(system))
        for place, name in zip(places, subsets, strict=True):
            if paper := figure_for(system, name):
                _mark_paper(axes, paper, place, paper.percent)
    axes.set(title=plain(title), ylabel="answer accuracy (%)", ylim=(0, 100))
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "fontsize": 8} if is_crowded else {}
    axes.set_xticks(range(len(subsets)), list(map(plain, subsets.values())), **slant)
    return finished(figure)


def _mark_paper(axes: Axes, paper: PaperFigure, x: float, y: float) -> None:
    marker, colour, meaning = _PAPER_MARKS[paper.is_same_split]
    axes.scatter(x, y, 24, colour, marker=marker, ec="black", lw=0.6, label=meaning, zorder=3)


def _percentages(accuracy: Accuracy | None) -> tuple[float, float]:
    if accuracy is None:
        return np.nan, np.nan
    return 100 * accuracy.mean, np.nan if accuracy.sd is None else 100 * accuracy.sd


def _panels(report: Report) -> tuple[Figure, list[tuple[Axes, list[System]]]]:
    """A panel for each benchmark, with a row for each of its systems."""
    if not (groups := list(by_benchmark(report._systems).values())):
        raise ConfigError("the report has no test results; see tuning()")
    lines = max(label_of(system).count("\n") + 1 for system in report._systems)
    height = 0.6 + (0.08 + 0.14 * lines) * len(report._systems) + 0.4 * len(groups)
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    grid = figure.subplots(
        len(groups), sharex=True, squeeze=False, height_ratios=list(map(len, groups))
    )
    panels = list(zip(grid[:, 0], groups, strict=True))
    for axes, systems in panels:
        axes.set_title(plain(systems[0].benchmark.title), loc="left", fontsize=10)
        axes.set_yticks(range(len(systems)), list(map(label_of, systems)), fontsize=8)
        axes.set_ylim(len(systems) - 0.5, -0.5)
    return figure, panels

"""Plots with a bar for each system: its accuracy, its errors, or its validation accuracy.

A system is a model with one choice of settings, pooled over its seeds and folds. A benchmark is a
data set with one way of splitting it.
"""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.reports.plots import drawing
from mwpsolver.reports.plots.drawing import add_legend, count_text, label_of, mean_and_sd
from mwpsolver.reports.published import (
    OTHER_TRAINING,
    PICKED_ON_TEST,
    UNCHECKED,
    best_on,
    paper_figure,
)
from mwpsolver.reports.report import NothingToShow, Report
from mwpsolver.reports.systems import (
    ERROR_CAUSES,
    OUTSIDE_ERROR_CAUSES,
    AnySetup,
    Benchmark,
    Standing,
    System,
    by_benchmark,
)

_Panels = list[tuple[Axes, list[AnySetup]]]

_BAR_COLOURS = dict(zip(Standing, ("#9ecae1", "#c7e9c0", "#fdd9a0", "#d9d9d9"), strict=True))
_ERROR_COLOURS = ("#bcbddc", "#fdc980", "#9ecae1", "#d9d9d9", "#f4b6c2")
# The line style and legend entry of the best published result, by its marks.
_BEST_LINES = {
    "": ("solid", "best published, same protocol"),
    PICKED_ON_TEST: ("dashed", "best published, epoch picked on test data"),
    UNCHECKED: ("dotted", "best published, split not checked"),
    OTHER_TRAINING: ("dotted", "best published, other training data"),
    PICKED_ON_TEST + OTHER_TRAINING: (
        "dashdot",
        "best published, other training data, epoch picked on test data",
    ),
}


def plot_accuracies(report: Report, data: str | None = None) -> Figure:
    """Plot each system's accuracy, with its oracle and the published figures.

    The oracle is the share of problems for which the model could have given a right equation.

    Args:
        report: The results to draw from.
        data: A data set of the report; by default there is a panel for each.
    """
    figure, panels = _test_panels(report, data)
    for axes, systems in panels:
        for row, system in enumerate(systems):
            mean, sd = mean_and_sd(system.accuracy())
            colour, standing = _BAR_COLOURS[system.standing], system.standing.lower()
            axes.barh(row, mean, xerr=sd, color=colour, label=standing)
            axes.text(1, row, f"{mean:.1f}", va="center", fontsize=8)
            if oracle := system.oracle():
                axes.scatter(100 * oracle.mean, row, marker="|", color="black", label="oracle")
            if paper := paper_figure(system, "full"):
                drawing.mark_paper(axes, paper, row)
        _draw_best_published(axes, systems[0].benchmark)
        axes.set_xlim(0, 101)
    figure.axes[-1].set_xlabel("answer accuracy (%)")
    return add_legend(figure, legend_on_top=True)


def _draw_best_published(axes: Axes, benchmark: Benchmark) -> None:
    """Draw a line at the best result, and at the best one under our own protocol."""
    for best in dict.fromkeys([best_on(benchmark), best_on(benchmark, may_have_marks=False)]):
        if best:
            style, meaning = _BEST_LINES[best.marks]
            axes.axvline(best.percent, color="#7b3294", linestyle=style, label=meaning)


def plot_errors(report: Report, data: str | None = None) -> Figure:
    """Plot the share of problems that are wrong under every seed, by cause, with their counts.

    Args:
        report: The results to draw from.
        data: A data set of the report; by default there is a panel for each.
    """
    figure, panels = _test_panels(report, data)
    causes = ERROR_CAUSES | OUTSIDE_ERROR_CAUSES
    colours = dict(zip(causes.values(), _ERROR_COLOURS, strict=True))
    segments = []
    for axes, systems in panels:
        for row, system in enumerate(systems):
            left = 0.0
            for cause, ids in system.persistent_errors().items():
                share = 100 * len(ids) / len(system.ids())
                bar = axes.barh(row, share, left=left, color=colours[cause], label=cause)
                segments.append((axes, bar, share, str(len(ids))))
                left += share
    _, widest = figure.axes[-1].get_xlim()
    for axes, bar, share, count in segments:
        if share > 0.013 * len(count) * widest:  # where the digits fit
            axes.bar_label(bar, [count], label_type="center", fontsize=8)
    figure.axes[-1].set_xlim(0, max(widest, 1))
    figure.axes[-1].set_xlabel("problems wrong under every seed (%); their number is in the bar")
    return add_legend(figure, legend_on_top=True)


def plot_tuning(report: Report) -> Figure:
    """Plot the validation accuracy of the report's runs with `test=false`, the best first."""
    if not report._trials:
        raise NothingToShow("there are no tuning runs; they are run folders with test=false")
    figure, panels = _lay_out_panels(report._trials)
    for axes, trials in panels:
        for row, trial in enumerate(trials):
            mean, sd = mean_and_sd(trial.accuracy())
            axes.barh(row, mean, xerr=sd, color=_BAR_COLOURS[Standing.STANDARD])
            size = f"n={trial.accuracy().n:,}, {count_text(len(trial.seeds), 'seed')}"
            axes.text(1, row, f"{mean:.1f} ({size})", va="center", fontsize=8)
        axes.set_xlim(0, 101)
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[-1].set_xlabel("validation accuracy (%)")
    return figure


def _test_panels(report: Report, data: str | None) -> tuple[Figure, _Panels[System]]:
    """Lay out the panels for the systems of one data set or of all, with sizes in the titles."""
    systems = report._systems if data is None else report._systems_on(data)
    if not systems:
        raise NothingToShow("the report has no test results; see tuning()")
    figure, panels = _lay_out_panels(systems)
    for axes, group in panels:
        size = count_text(max(len(system.ids()) for system in group), "test problem")
        axes.set_title(f"{axes.get_title('left')}: {size}", loc="left", fontsize=10)
    return figure, panels


def _lay_out_panels(setups: Sequence[AnySetup]) -> tuple[Figure, _Panels[AnySetup]]:
    """Lay out a panel for each benchmark, with a row for each of its setups."""
    groups = list(by_benchmark(setups).values())
    row_height = 0.1 + 0.14 * drawing.most_lines(map(label_of, setups))
    height = 0.6 + row_height * len(setups) + 0.4 * len(groups)
    figure = Figure(figsize=(drawing.WIDTH, height), layout="constrained")
    row_counts = list(map(len, groups))
    grid = figure.subplots(len(groups), sharex=True, squeeze=False, height_ratios=row_counts)
    panels = list(zip(grid[:, 0], groups, strict=True))
    for axes, group in panels:
        axes.set_title(drawing.plain_text(group[0].benchmark.title), loc="left", fontsize=10)
        axes.set_yticks(range(len(group)), list(map(label_of, group)), fontsize=8)
        axes.set_ylim(len(group) - 0.5, -0.5)
    return figure, panels

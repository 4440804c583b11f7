"""Plots with a bar for each system: its accuracy, its errors, or its validation accuracy."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.reports import analysis
from mwpsolver.reports.best_published import OTHER_TRAINING, PICKED_ON_TEST, best_on
from mwpsolver.reports.drawing import (
    WIDTH,
    counted,
    finished,
    label_of,
    line_count,
    mark_paper,
    percentages,
    plain,
)
from mwpsolver.reports.published import figure_for
from mwpsolver.reports.report import NothingToShow, Report
from mwpsolver.reports.systems import (
    ERROR_KINDS,
    OUTSIDE_ERROR_KINDS,
    AnySetup,
    Standing,
    System,
    by_benchmark,
)

_BAR_COLOURS = dict(zip(Standing, ("#9ecae1", "#c7e9c0", "#fdd9a0", "#d9d9d9"), strict=True))
_ERROR_COLOURS = ("#bcbddc", "#fdc980", "#9ecae1", "#d9d9d9", "#f4b6c2")
_BEST_LINES = {
    "": ("solid", "best published, same protocol"),
    PICKED_ON_TEST: ("dashed", "best published, epoch picked on test data"),
    OTHER_TRAINING: ("dotted", "best published, other training data"),
    PICKED_ON_TEST + OTHER_TRAINING: (
        "dashdot",
        "best published, other training data, epoch picked on test data",
    ),
}


def plot_accuracies(report: Report, data: str | None = None) -> Figure:
    """Plot each system's accuracy, with its oracle and the published figures.

    Args:
        report: The results to draw from.
        data: A data set of the report; by default there is a panel for each.
    """
    figure, panels = _test_panels(report, data)
    for axes, systems in panels:
        for row, system in enumerate(systems):
            mean, spread = percentages(system.accuracy())
            colour, standing = _BAR_COLOURS[system.standing], system.standing.lower()
            axes.barh(row, mean, xerr=spread, color=colour, label=standing)
            axes.text(1, row, f"{mean:.1f}", va="center", fontsize=8)
            if oracle := system.oracle():
                axes.scatter(100 * oracle.mean, row, marker="|", color="black", label="oracle")
            if paper := figure_for(system, "full"):
                mark_paper(axes, paper, row)
        benchmark = systems[0].benchmark
        for best in dict.fromkeys([best_on(benchmark), best_on(benchmark, may_pick_on_test=False)]):
            if best:
                style, meaning = _BEST_LINES[best.marks]
                axes.axvline(best.percent, color="#7b3294", linestyle=style, label=meaning)
        axes.set_xlim(0, 101)
    figure.axes[-1].set_xlabel("answer accuracy (%)")
    return finished(figure, legend_on_top=True)


def plot_errors(report: Report, data: str | None = None) -> Figure:
    """Plot the share of problems that are wrong under every seed, by cause, with their counts.

    Args:
        report: The results to draw from.
        data: A data set of the report; by default there is a panel for each.
    """
    figure, panels = _test_panels(report, data)
    colours = dict(zip((ERROR_KINDS | OUTSIDE_ERROR_KINDS).values(), _ERROR_COLOURS, strict=True))
    segments = []
    for axes, systems in panels:
        for row, system in enumerate(systems):
            left = 0.0
            for cause, ids in analysis.persistent_errors(system).items():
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
    return finished(figure, legend_on_top=True)


def plot_tuning(report: Report) -> Figure:
    """Plot the validation accuracy of the report's runs with `test=false`, the best first."""
    if not report._trials:
        raise NothingToShow("there are no tuning runs; they are run folders with test=false")
    figure, panels = _panels(report._trials)
    for axes, trials in panels:
        for row, trial in enumerate(trials):
            mean, spread = percentages(trial.share())
            axes.barh(row, mean, xerr=spread, color=_BAR_COLOURS[Standing.STANDARD])
            size = f"n={trial.share().n:,}, {counted(len(trial.seeds), 'seed')}"
            axes.text(1, row, f"{mean:.1f} ({size})", va="center", fontsize=8)
        axes.set_xlim(0, 101)
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[-1].set_xlabel("validation accuracy (%)")
    return figure


def _test_panels(
    report: Report, data: str | None
) -> tuple[Figure, list[tuple[Axes, list[System]]]]:
    systems = report._systems if data is None else report._systems_on(data)
    if not systems:
        raise NothingToShow("the report has no test results; see tuning()")
    figure, panels = _panels(systems)
    for axes, own in panels:
        size = counted(max(len(system.ids()) for system in own), "test problem")
        axes.set_title(f"{axes.get_title('left')}: {size}", loc="left", fontsize=10)
    return figure, panels


def _panels(setups: Sequence[AnySetup]) -> tuple[Figure, list[tuple[Axes, list[AnySetup]]]]:
    """Lay out a panel for each benchmark, with a row for each of its setups."""
    groups = list(by_benchmark(setups).values())
    row_height = 0.1 + 0.14 * line_count(map(label_of, setups))
    height = 0.6 + row_height * len(setups) + 0.4 * len(groups)
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    grid = figure.subplots(
        len(groups), sharex=True, squeeze=False, height_ratios=list(map(len, groups))
    )
    panels = list(zip(grid[:, 0], groups, strict=True))
    for axes, own in panels:
        axes.set_title(plain(own[0].benchmark.title), loc="left", fontsize=10)
        axes.set_yticks(range(len(own)), list(map(label_of, own)), fontsize=8)
        axes.set_ylim(len(own) - 0.5, -0.5)
    return figure, panels

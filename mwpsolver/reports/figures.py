"""Plots of a report. They use no pyplot, and so no display and no global state."""

import io

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.errors import ConfigError
from mwpsolver.reports import analysis, published
from mwpsolver.reports.report import Report
from mwpsolver.reports.systems import ERROR_KINDS, System

_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#56b4e9", "#d55e00", "#cc79a7", "#999999")


def plot_accuracies(report: Report) -> Figure:
    """Each system's accuracy, with the published figure and the oracle."""
    figure, panels = _panels(report)
    for axes, systems in panels:
        rows = range(len(systems))
        means, spreads = _percentages([(it, "full") for it in systems])
        axes.barh(rows, means, xerr=spreads, color="#9ecae1", label="ours")
        for row, mean in enumerate(means):
            axes.text(1, row, f"{mean:.1f}", va="center", fontsize=8)
        papers = [100 * (published.figure_for(it, "full") or np.nan) for it in systems]
        axes.scatter(papers, rows, marker="D", s=18, color="#d55e00", label="published", zorder=3)
        oracles = [100 * oracle.mean for it in systems if (oracle := it.oracle())]
        axes.scatter(oracles, rows, marker="|", color="black", label="oracle", zorder=3)
        axes.set_xlim(0, 100)
    return _finish(figure, "answer accuracy (%)")


def plot_errors(report: Report) -> Figure:
    """The share of problems that are wrong under every seed, by cause."""
    figure, panels = _panels(report)
    for axes, systems in panels:
        left = np.zeros(len(systems))
        for cause, colour in zip(ERROR_KINDS.values(), _COLOURS, strict=False):
            shares = [
                100 * len(analysis.persistent_errors(it)[cause]) / len(it.ids()) for it in systems
            ]
            axes.barh(range(len(systems)), shares, left=left, color=colour, label=cause)
            left += shares
    return _finish(figure, "problems wrong under every seed (%)")


def plot_subsets(report: Report, data: str) -> Figure:
    """The accuracy of each system of one data set on the seven subsets."""
    systems = [it for it in report._systems if it.benchmark.title == data]
    if not systems:
        raise ConfigError(f"the report has no results on {data!r}")
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    axes, width = figure.subplots(), 0.85 / len(systems)
    for at, system in enumerate(systems):
        places = np.arange(len(published.ORDER)) + (at - (len(systems) - 1) / 2) * width
        means, spreads = _percentages([(system, subset) for subset in published.ORDER])
        colour = _COLOURS[at % len(_COLOURS)]
        axes.bar(places, means, width, yerr=spreads, color=colour, label=_plain(system.label))
        papers = [100 * (published.figure_for(system, it) or np.nan) for it in published.ORDER]
        axes.scatter(
            places,
            papers,
            12,
            "white",
            edgecolors="black",
            zorder=3,
            label=None if at else "published",
        )
    axes.set(title=_plain(data), ylabel="answer accuracy (%)", ylim=(0, 100))
    axes.set_xticks(range(len(published.ORDER)), published.ORDER)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def ranker_benchmarks(report: Report) -> list[str]:
    return list(dict.fromkeys(it.benchmark.title for it in report._systems if it.candidates))


def as_svg(figure: Figure) -> str:
    out = io.StringIO()
    figure.savefig(out, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return "<svg" + out.getvalue().partition("<svg")[2]


def _percentages(pairs: list[tuple[System, str]]) -> tuple[list[float], list[float]]:
    found = [system.accuracy(subset) for system, subset in pairs]
    means = [100 * it.mean if it else np.nan for it in found]
    return means, [100 * it.sd if it and it.sd is not None else np.nan for it in found]


def _panels(report: Report) -> tuple[Figure, list[tuple[Axes, list[System]]]]:
    """A panel for each benchmark, with a row for each of its systems."""
    groups = analysis.by_benchmark(report._systems)
    height = 0.9 + 0.22 * len(report._systems) + 0.35 * len(groups)
    figure = Figure(figsize=(10, height), layout="constrained")
    grid = figure.subplots(
        len(groups), sharex=True, squeeze=False, height_ratios=list(map(len, groups))
    )
    panels = list(zip(grid[:, 0], groups, strict=True))
    for axes, systems in panels:
        axes.set_title(_plain(systems[0].benchmark.title), loc="left", fontsize=10)
        axes.set_yticks(range(len(systems)), [_plain(it.label) for it in systems], fontsize=8)
        axes.set_ylim(len(systems) - 0.5, -0.5)
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


def _finish(figure: Figure, measure: str) -> Figure:
    figure.axes[-1].set_xlabel(measure)
    handles = figure.axes[0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside upper center", ncols=3, frameon=False)
    return figure


def _plain(text: str) -> str:
    text = "".join(filter(str.isprintable, text))
    return text.replace("$", r"\$")  # matplotlib reads $…$ as mathematics

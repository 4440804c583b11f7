"""Helpers that the plots share. No plot uses pyplot, so none needs a display or global state."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.reports.published import PaperFigure
from mwpsolver.reports.systems import Accuracy, Setup, System

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#56b4e9", "#d55e00", "#cc79a7", "#999999")
WIDTH = 10  # inches

_LABEL_WIDTH = 55  # characters
_LEGEND_LINE = 0.19  # inches
# The marker, colour and legend entry of a paper's figure, by whether its split is ours.
_PAPER_MARKS = {
    True: ("D", "white", "the model's paper, same split"),
    False: ("X", "#d55e00", "the model's paper, another split"),
}


def colours_for(items: Sequence[object]) -> Sequence[Any]:
    """Choose a different colour for each of the items."""
    if len(items) <= len(COLOURS):
        return COLOURS[: len(items)]
    if len(items) <= 20:
        palette = matplotlib.colormaps["tab20"]
    else:
        palette = matplotlib.colormaps["turbo"].resampled(len(items))
    return [palette(index) for index in range(len(items))]


def plain_text(text: str) -> str:
    """Make a user's text safe to draw: drop its control characters, and escape dollar signs."""
    text = "".join(filter(str.isprintable, text))
    return text.replace("$", r"\$")  # matplotlib reads $…$ as mathematics


def wrapped(text: str, width: int = _LABEL_WIDTH) -> str:
    """Break a text into lines of at most `width` characters."""
    return textwrap.fill(text, width)


def most_lines(labels: Iterable[str]) -> int:
    """Count the lines of the tallest label."""
    return max(label.count("\n") + 1 for label in labels)


def count_text(count: int, noun: str) -> str:
    """Put a count before a noun, as in "1 seed" and "3 seeds"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def label_of(setup: Setup, width: int = _LABEL_WIDTH) -> str:
    """Write a setup's label for a plot, in lines of `width` characters, noting missing folds."""
    is_partial = isinstance(setup, System) and bool(setup.lacking_folds)
    label = plain_text(setup.label).lstrip("_")  # a legend hides what starts with an underscore
    return wrapped(f"{label} (some folds)" if is_partial else label, width)


def mean_and_sd(accuracy: Accuracy | None) -> tuple[float, float]:
    """Give an accuracy's mean and standard deviation in percent, with NaN for what is missing."""
    if accuracy is None:
        return np.nan, np.nan
    return 100 * accuracy.mean, np.nan if accuracy.sd is None else 100 * accuracy.sd


def mark_paper(axes: Axes, paper: PaperFigure, row: float) -> None:
    """Mark the accuracy that a model's paper reports on the horizontal bar at height `row`."""
    marker, colour, meaning = _PAPER_MARKS[paper.is_same_split]
    axes.scatter(
        paper.percent, row, 24, colour, marker=marker, ec="black", lw=0.6, label=meaning, zorder=3
    )


def draw_heat_map(
    axes: Axes,
    values: np.ndarray,
    texts: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    colour_map: str,
    limits: tuple[float, float],
) -> None:
    """Draw a table of coloured cells, with the first row on top.

    Args:
        axes: Where to draw.
        values: What colours each cell, of shape (rows, columns). NaN leaves a cell blank.
        texts: What to write in each cell, of the same shape.
        rows: The labels of the rows.
        columns: The labels of the columns.
        colour_map: The name of a matplotlib colour map.
        limits: The values at the two ends of the colour map.
    """
    edges = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
    mesh = axes.pcolormesh(*edges, values, cmap=colour_map, edgecolors="white", linewidth=1)
    mesh.set_clim(*limits)
    colours = mesh.to_rgba(values)
    for (row, column), text in np.ndenumerate(texts):
        red, green, blue, opacity = colours[row, column]
        is_dark = opacity > 0 and 0.3 * red + 0.59 * green + 0.11 * blue < 0.5
        ink = "white" if is_dark else "black"
        axes.text(column, row, text, ha="center", va="center", fontsize=9, color=ink)
    axes.set_xticks(range(len(columns)), columns, fontsize=8.5)
    axes.set_yticks(range(len(rows)), rows, fontsize=8.5)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def add_footnote(figure: Figure, text: str) -> None:
    """Write small print under the panels, and make the figure taller to hold it."""
    note = wrapped(plain_text(text), int(14 * figure.get_figwidth()))
    figure.supxlabel(note, fontsize=8.5, color="#555555")
    figure.set_figheight(figure.get_figheight() + _LEGEND_LINE * most_lines([note]))


def add_legend(figure: Figure, legend_on_top: bool = False) -> Figure:
    """Add one legend for all panels, remove their top and right edges, and return the figure.

    Args:
        figure: The finished plot, which grows to make room for the legend.
        legend_on_top: Whether the legend goes above the panels, and not below them.
    """
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        handles, labels = axes.get_legend_handles_labels()
        entries |= zip(labels, handles, strict=True)
    columns = 3 if max(map(len, entries), default=0) < 40 else 2
    place: Any = "outside upper center" if legend_on_top else "outside lower center"
    figure.legend(entries.values(), entries, loc=place, ncols=columns, frameon=False, fontsize=9)
    lines = sum(label.count("\n") + 1 for label in entries) / columns
    figure.set_figheight(figure.get_figheight() + _LEGEND_LINE * (lines + 1))
    return figure

"""What the plots share. They use no pyplot, and so no display and no global state."""

import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from mwpsolver.reports.systems import Setup, System

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#56b4e9", "#d55e00", "#cc79a7", "#999999")
WIDTH = 10

_LABEL_WIDTH = 55
_LEGEND_LINE = 0.19  # inches


def colours_for(items: Sequence[object]) -> Sequence[Any]:
    if len(items) <= len(COLOURS):
        return COLOURS[: len(items)]
    palette = matplotlib.colormaps["tab20" if len(items) <= 20 else "turbo"]
    palette = palette if len(items) <= 20 else palette.resampled(len(items))
    return [palette(at) for at in range(len(items))]


def plain(text: str) -> str:
    text = "".join(filter(str.isprintable, text))
    return text.replace("$", r"\$")  # matplotlib reads $…$ as mathematics


def label_of(setup: Setup) -> str:
    is_partial = isinstance(setup, System) and bool(setup.lacking_folds)
    label = plain(setup.label).lstrip("_")  # a legend hides what starts with an underscore
    return textwrap.fill(label + " (some folds)" * is_partial, _LABEL_WIDTH)


def finished(figure: Figure, legend_on_top: bool = False) -> Figure:
    """With one legend for all its panels, and room for it."""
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

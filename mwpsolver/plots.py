"""Plots for notebooks. Each function returns a matplotlib `Figure`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import pandas
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.equations.functions import arguments_of, function_of
from mwpsolver.equations.printer import format_leaf, format_number
from mwpsolver.equations.tree import Node, Operation
from mwpsolver.errors import ProblemError
from mwpsolver.formats import TRIALS, read_json
from mwpsolver.reports.figures import plot_accuracies, plot_errors, plot_subsets, plot_tag
from mwpsolver.reports.model_figures import plot_calibration, plot_learning_curves

if TYPE_CHECKING:
    from mwpsolver.evaluation.solutions import Solution

__all__ = [
    "plot_accuracies",
    "plot_calibration",
    "plot_candidates",
    "plot_errors",
    "plot_learning_curves",
    "plot_search",
    "plot_subsets",
    "plot_tag",
]


def plot_candidates(solution: "Solution") -> Figure:
    """The trees of a solution and its alternatives, with their answers and scores."""
    shown = [
        (option, option._tree) for option in (solution, *solution.alternatives) if option._tree
    ]
    if not shown:
        raise ProblemError(f"there is nothing to draw: {solution.reason}")
    figure = Figure(figsize=(2.6 * len(shown), 2.8), layout="constrained")
    for axes, (option, tree) in zip(
        figure.subplots(1, len(shown), squeeze=False)[0], shown, strict=True
    ):
        _draw(axes, tree, 0, 0)
        answer = ", ".join(map(format_number, option.answer))
        axes.set_title(f"answer {answer}\nscore {option.score:.2f}", fontsize=10)
        axes.margins(0.2)
        axes.axis("off")
    return figure


def _draw(axes: Axes, node: Node, first_column: int, depth: int) -> tuple[float, int]:
    """Give each leaf a column. Returns this node's place, and the next free column."""
    if isinstance(node, Operation):
        name, column, below = function_of(node), first_column, []
        for child in arguments_of(node) if name else (node.left, node.right):
            place, column = _draw(axes, child, column, depth + 1)
            below.append(place)
        place, label, colour = (below[0] + below[-1]) / 2, name or node.operator, "#fdd9a0"
        for child_place in below:
            axes.plot([child_place, place], [-depth - 1, -depth], color="#777777")
    else:
        place, column, label, colour = first_column, first_column + 1, format_leaf(node), "#cfe6f5"
    box = {"boxstyle": "round,pad=0.35", "facecolor": colour, "edgecolor": "#777777"}
    axes.text(place, -depth, label, ha="center", va="center", bbox=box)
    return place, column


def plot_search(search: str | os.PathLike[str]) -> Figure:
    """A heat map of validation accuracy for each stage, from a search's folder or `trials.json`."""
    path = Path(search)
    trials = read_json(path / TRIALS if path.is_dir() else path)["trials"]
    stages = sorted({trial["stage"] for trial in trials})
    figure = Figure(figsize=(3.8 * len(stages), 3.4), layout="constrained")
    scores = [100 * trial["accuracy"] for trial in trials]
    for axes, stage in zip(figure.subplots(1, len(stages), squeeze=False)[0], stages, strict=True):
        own = pandas.DataFrame(
            trial["values"] | {"accuracy": 100 * trial["accuracy"]}
            for trial in trials
            if trial["stage"] == stage
        )
        down, *across = own.columns[:-1]
        grid = own.pivot_table("accuracy", down, across or None)  # the mean over the repeats
        axes.imshow(grid, cmap="YlGn", vmin=min(scores), vmax=1.4 * max(scores) - 0.4 * min(scores))
        for row, values in enumerate(grid.to_numpy()):
            for column, value in enumerate(values):
                axes.text(column, row, f"{value:.1f}", ha="center", va="center")
        axes.set_xticks(range(grid.shape[1]), map(str, grid.columns))
        axes.set_yticks(range(grid.shape[0]), map(str, grid.index))
        names = [name.split(".")[-1] for name in own.columns[:-1]]
        axes.set(title=f"stage {stage}", ylabel=names[0], xlabel=", ".join(names[1:]))
    return figure

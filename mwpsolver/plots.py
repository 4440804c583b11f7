"""Plots for notebooks. Each `plot_` function returns a matplotlib `Figure`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.equations.functions import arguments_of, function_of
from mwpsolver.equations.printer import format_leaf, format_number
from mwpsolver.equations.tree import Node, Operation
from mwpsolver.reports.plots.diagnostics import plot_calibration, plot_learning_curves
from mwpsolver.reports.plots.probes import plot_probes
from mwpsolver.reports.plots.searches import is_search, plot_search, search_winners
from mwpsolver.reports.plots.subsets import plot_differences, plot_effect, plot_subsets, plot_tag
from mwpsolver.reports.plots.system_bars import plot_accuracies, plot_errors, plot_tuning
from mwpsolver.reports.report import NothingToShow
from mwpsolver.support.errors import ProblemError

if TYPE_CHECKING:
    from mwpsolver.evaluation.solutions import Solution

__all__ = [
    "if_available",
    "is_search",
    "plot_accuracies",
    "plot_calibration",
    "plot_candidates",
    "plot_differences",
    "plot_effect",
    "plot_errors",
    "plot_learning_curves",
    "plot_probes",
    "plot_search",
    "plot_subsets",
    "plot_tag",
    "plot_tuning",
    "search_winners",
]


@contextmanager
def if_available() -> Iterator[None]:
    """Skip the rest of the block and print why, if a plot in it has nothing to show.

    Runs may lack logs, scores, test results or a second system. A mistake, such as an unknown
    data set or system, still raises.
    """
    try:
        yield
    except NothingToShow as reason:
        print(f"Nothing to show: {reason}.")


def plot_candidates(solution: "Solution") -> Figure:
    """Plot the trees of a solution and its alternatives, with their answers and scores."""
    shown = [option for option in (solution, *solution.alternatives) if option._tree]
    if not shown:
        raise ProblemError(f"there is nothing to draw: {solution.reason}")
    figure = Figure(figsize=(2.6 * len(shown), 2.8), layout="constrained")
    panels = figure.subplots(1, len(shown), squeeze=False)[0]
    for axes, option in zip(panels, shown, strict=True):
        assert option._tree is not None
        _draw_tree(axes, option._tree, first_column=0, depth=0)
        answer = ", ".join(map(format_number, option.answer))
        axes.set_title(f"answer {answer}\nscore {option.score:.2f}", fontsize=10)
        axes.margins(0.2)
        axes.axis("off")
    return figure


def _draw_tree(axes: Axes, node: Node, first_column: int, depth: int) -> tuple[float, int]:
    """Draw a subtree with a column for each leaf. Return its root's x, and the next free column."""
    if isinstance(node, Operation):
        function, column, child_xs = function_of(node), first_column, []
        for child in arguments_of(node) if function else (node.left, node.right):
            child_x, column = _draw_tree(axes, child, column, depth + 1)
            child_xs.append(child_x)
        x = (child_xs[0] + child_xs[-1]) / 2
        label, colour = function or node.operator, "#fdd9a0"
        for child_x in child_xs:
            axes.plot([child_x, x], [-depth - 1, -depth], color="#777777")
    else:
        x, column = first_column, first_column + 1
        label, colour = format_leaf(node), "#cfe6f5"
    box = {"boxstyle": "round,pad=0.35", "facecolor": colour, "edgecolor": "#777777"}
    axes.text(x, -depth, label, ha="center", va="center", bbox=box)
    return x, column

"""Plots for notebooks. Each `plot_` function returns a matplotlib `Figure`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mwpsolver.equations.functions import arguments_of, function_of
from mwpsolver.equations.printer import format_leaf, format_number
from mwpsolver.equations.tree import Node, Operation
from mwpsolver.reports.figures import plot_accuracies, plot_errors, plot_tuning
from mwpsolver.reports.model_figures import plot_calibration, plot_learning_curves
from mwpsolver.reports.report import NothingToShow
from mwpsolver.reports.searches import is_search, plot_search, search_winners
from mwpsolver.reports.subset_figures import plot_differences, plot_effect, plot_subsets, plot_tag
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
    "plot_search",
    "plot_subsets",
    "plot_tag",
    "plot_tuning",
    "search_winners",
]


@contextmanager
def if_available() -> Iterator[None]:
    """Print the reason and go on, where the sources lack what a plot inside the block needs.

    Runs may lack logs, scores, test results or a second system. A mistake, such as an unknown
    data set or system, still raises.
    """
    try:
        yield
    except NothingToShow as reason:
        print(f"Nothing to show: {reason}.")


def plot_candidates(solution: "Solution") -> Figure:
    """Plot the trees of a solution and its alternatives, with their answers and scores."""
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

"""Heat maps and a table of winners for a hyperparameter search, read from its `trials.json`.

A stage of the search trains every point of a small grid, with the winning values of the earlier
stages. A repeat runs all the stages with another seed.
"""

import json
import os
import shlex
from pathlib import Path
from typing import Any

import numpy as np
import pandas
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mwpsolver.reports.naming import short_keys
from mwpsolver.reports.plots import drawing
from mwpsolver.reports.plots.drawing import WIDTH, count_text, plain_text, wrapped
from mwpsolver.runs.formats import TRIALS, read_json
from mwpsolver.support.errors import RunError

_STAGES_ACROSS = 3
_SMALL_GRID = 4
"""Grids of two keys and up to this many columns fit side by side."""


def is_search(source: str | os.PathLike[str]) -> bool:
    """Tell whether `source` is a finished hyperparameter search's folder or its `trials.json`."""
    path = _record_path(source)
    return path.suffix == ".json" and path.is_file() and "trials" in read_json(path)


def search_winners(search: str | os.PathLike[str]) -> pandas.DataFrame:
    """Tabulate the values that a hyperparameter search chose, with a row for each setting.

    The first column, `tuned`, is the final choice: the rounded mean of the repeats' winners if they
    are numbers, and otherwise the commonest. A column of winners follows for each repeat.

    Args:
        search: The search's folder, or its `trials.json`.
    """
    record = _read_record(search)
    repeats = {f"repeat {index}": winner for index, winner in enumerate(record["winners"])}
    columns = {"tuned": record["tuned"]} | repeats
    # As objects, whole numbers stay whole beside fractions.
    series = {name: pandas.Series(values, dtype=object) for name, values in columns.items()}
    return pandas.DataFrame(series)


def plot_search(search: str | os.PathLike[str]) -> Figure:
    """Plot a heat map of validation accuracy for each stage of a hyperparameter search.

    A cell is one point of the stage's grid, averaged over the repeats.

    Args:
        search: The search's folder, or its `trials.json`.
    """
    record = _read_record(search)
    trials = pandas.DataFrame(record["trials"])
    grids = {stage: _accuracy_grid(points) for stage, points in trials.groupby("stage")}
    are_small = all(
        grid.shape[1] <= _SMALL_GRID and grid.index.nlevels == 1 for grid in grids.values()
    )
    across = min(len(grids), _STAGES_ACROSS) if are_small else 1
    row_counts = [len(grid) for grid in grids.values()]
    starts = range(0, len(grids), across)
    tallest = [max(row_counts[start : start + across]) for start in starts]
    height = 0.4 + 0.9 * len(tallest) + 0.4 * sum(tallest)
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    places = figure.add_gridspec(len(tallest), across, height_ratios=tallest)
    means = np.concatenate([grid.to_numpy().ravel() for grid in grids.values()])
    # The scale spans at least five points, so that tiny differences do not look large.
    limits = min(np.nanmin(means), np.nanmax(means) - 5), np.nanmax(means)
    for place, (stage, grid) in enumerate(grids.items()):
        axes = figure.add_subplot(places[place])
        _draw_grid(axes, grid, limits)
        axes.set_title(f"stage {stage}", fontsize=10)
    figure.suptitle("Validation accuracy (%) at each point of the search")
    note = count_text(trials["repeat"].nunique(), "repeat")
    if "epochs" in record:
        note += f", {count_text(record['epochs'], 'epoch')} a job"
    note += ". A frame marks the best mean of each stage."
    if record.get("command"):
        note += f" Overrides: {shlex.join(record['command'])}"
    drawing.add_footnote(figure, note)
    return figure


def _record_path(search: str | os.PathLike[str]) -> Path:
    path = Path(search).expanduser()
    return path / TRIALS if path.is_dir() else path


def _read_record(search: str | os.PathLike[str]) -> dict[str, Any]:
    record = read_json(_record_path(search))
    if "trials" not in record:
        raise RunError(f"{search} is not the folder or the {TRIALS} of a search")
    return record


def _accuracy_grid(trials: pandas.DataFrame) -> pandas.DataFrame:
    """Average one stage over the repeats. Its last key goes across, and any others go down."""
    points = pandas.DataFrame(
        {key: _value_text(value) for key, value in values.items()} for values in trials["values"]
    )
    points = points.rename(columns=short_keys(list(points.columns)))
    *down, across = points.columns
    points["accuracy"] = 100 * trials["accuracy"].to_numpy()
    grid = points.pivot_table("accuracy", down or None, across, sort=False)
    return grid if down else grid.set_axis([""])


def _value_text(value: object) -> str:
    return plain_text(value if isinstance(value, str) else json.dumps(value))


def _draw_grid(axes: Axes, grid: pandas.DataFrame, limits: tuple[float, float]) -> None:
    """Draw one stage's heat map, with a frame around its best cell."""
    means = grid.to_numpy()
    rows = [", ".join(point) for point in grid.index.to_frame().to_numpy()]
    columns = [wrapped(value, 10) for value in grid.columns]
    drawing.draw_heat_map(axes, means, np.char.mod("%.1f", means), rows, columns, "Blues", limits)
    axes.set_xlabel(grid.columns.name, fontsize=9)
    axes.set_ylabel(",\n".join(filter(None, grid.index.names)), fontsize=9)
    row, column = np.unravel_index(np.nanargmax(means), means.shape)
    corner = float(column) - 0.5, float(row) - 0.5
    axes.add_patch(Rectangle(corner, 1, 1, fill=False, color="#d55e00", lw=2.5, clip_on=False))

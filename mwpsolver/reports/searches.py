"""The record of a staged search, `trials.json`, as heat maps and as a table of winners."""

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

from mwpsolver.reports.drawing import WIDTH, add_footnote, counted, draw_heat_map, plain, wrapped
from mwpsolver.reports.labels import short_keys
from mwpsolver.runs.formats import TRIALS, read_json
from mwpsolver.support.errors import RunError

_STAGES_ACROSS = 3
_SMALL_GRID = 4
"""Grids of two keys and up to this many columns fit side by side."""


def is_search(source: str | os.PathLike[str]) -> bool:
    """Tell whether `source` is the folder of a finished search, or a search's `trials.json`."""
    path = _record_path(source)
    return path.suffix == ".json" and path.is_file() and "trials" in read_json(path)


def search_winners(search: str | os.PathLike[str]) -> pandas.DataFrame:
    """Tabulate the values that a search chose: `tuned`, and then the winners of each repeat.

    Args:
        search: The search's folder, or its `trials.json`.
    """
    record = _read(search)
    repeats = {f"repeat {at}": winner for at, winner in enumerate(record["winners"])}
    columns = {"tuned": record["tuned"]} | repeats
    # As objects, whole numbers stay whole beside fractions.
    return pandas.DataFrame({name: pandas.Series(it, dtype=object) for name, it in columns.items()})


def plot_search(search: str | os.PathLike[str]) -> Figure:
    """Plot a heat map of validation accuracy for each stage of a search.

    Args:
        search: The search's folder, or its `trials.json`.
    """
    record = _read(search)
    trials = pandas.DataFrame(record["trials"])
    grids = {stage: _grid(own) for stage, own in trials.groupby("stage")}
    are_small = all(it.shape[1] <= _SMALL_GRID and it.index.nlevels == 1 for it in grids.values())
    across = min(len(grids), _STAGES_ACROSS) if are_small else 1
    sizes = [len(grid) for grid in grids.values()]
    tallest = [max(sizes[first : first + across]) for first in range(0, len(sizes), across)]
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
    note = counted(trials["repeat"].nunique(), "repeat")
    if "epochs" in record:
        note += f", {counted(record['epochs'], 'epoch')} a job"
    note += ". A frame marks the best mean of each stage."
    if record.get("command"):
        note += f" Overrides: {shlex.join(record['command'])}"
    add_footnote(figure, note)
    return figure


def _record_path(search: str | os.PathLike[str]) -> Path:
    path = Path(search).expanduser()
    return path / TRIALS if path.is_dir() else path


def _read(search: str | os.PathLike[str]) -> dict[str, Any]:
    record = read_json(_record_path(search))
    if "trials" not in record:
        raise RunError(f"{search} is not the folder or the {TRIALS} of a search")
    return record


def _grid(trials: pandas.DataFrame) -> pandas.DataFrame:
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
    return plain(value if isinstance(value, str) else json.dumps(value))


def _draw_grid(axes: Axes, grid: pandas.DataFrame, limits: tuple[float, float]) -> None:
    means = grid.to_numpy()
    rows = [", ".join(point) for point in grid.index.to_frame().to_numpy()]
    columns = [wrapped(value, 10) for value in grid.columns]
    draw_heat_map(axes, means, np.char.mod("%.1f", means), rows, columns, "Blues", limits)
    axes.set_xlabel(grid.columns.name, fontsize=9)
    axes.set_ylabel(",\n".join(filter(None, grid.index.names)), fontsize=9)
    row, column = np.unravel_index(np.nanargmax(means), means.shape)
    corner = float(column) - 0.5, float(row) - 0.5
    axes.add_patch(Rectangle(corner, 1, 1, fill=False, color="#d55e00", lw=2.5, clip_on=False))

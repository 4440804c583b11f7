"""Tables of text, and how figures are written in them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mwpsolver.reports.systems import Figure, System


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""


def percent(figure: Figure | None, published: float | None = None, mark: str = "") -> str:
    """As in `75.2 ± 0.4† (75.5)`, with the published figure in brackets."""
    ours = "-" if figure is None else f"{100 * figure.mean:.1f}"
    if figure and figure.sd is not None:
        ours += f" ± {100 * figure.sd:.1f}"
    return ours + mark + ("" if published is None else f" ({published + 1e-9:.1f})")


def basis(systems: Sequence[System]) -> str:
    """What a table's figures rest on, naming every system that lacks some of the folds."""
    seeds = " or ".join(map(str, sorted({len(it.counted) for it in systems})))
    notes = [f"Seeds: {seeds}."]
    for it in systems:
        folds = {it.cases[id].fold for id in it.ids()}
        if lacking := sorted(set(range(it.benchmark.folds)) - folds):
            where, numbers = f"{it.label} on {it.benchmark.title}", ", ".join(map(str, lacking))
            notes.append(f"{where} lacks fold {numbers}, and so is not comparable.")
    return " ".join(notes)


def spreadsheet_safe(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe makes it text."""
    is_number = re.fullmatch(r"-[\d.e; -]*", cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) and not is_number else cell

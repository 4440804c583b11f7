"""Tables of text, and how figures are written in them."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mwpsolver.reports.systems import Accuracy, System


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""
    best: Sequence[tuple[int, int]] = ()
    """The row and column of each cell to set in bold."""
    headings: Sequence[int] = ()
    """The rows that only name the group of rows below them."""

    def styled(self, escape: Callable[[str], str], bold: str, heading: str) -> list[list[str]]:
        """The rows in some markup. `bold` and `heading` have `%s` in place of a cell."""
        rows = [list(map(escape, row)) for row in self.rows]
        for row, column in self.best:
            rows[row][column] = bold % rows[row][column]
        for row in self.headings:
            rows[row][0] = heading % rows[row][0]
        return rows


def percent(accuracy: Accuracy | None, published: float | None = None, mark: str = "") -> str:
    """As in `75.2 ± 0.4† (75.5)`, with the published figure in brackets."""
    ours = "-" if accuracy is None else f"{100 * accuracy.mean:.1f}"
    if accuracy and accuracy.sd is not None:
        ours += f" ± {100 * accuracy.sd:.1f}"
    return ours + mark + ("" if published is None else f" ({published + 1e-9:.1f})")


def listing(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def numbers_text(numbers: Iterable[float]) -> str:
    return "; ".join(
        f"{number:.10g}" if isinstance(number, float) else str(number) for number in numbers
    )


def basis(systems: Sequence[System]) -> str:
    """What a table's figures rest on, naming every system that lacks some of the folds."""
    seeds = " or ".join(map(str, sorted({len(system.seeds) for system in systems})))
    notes = [
        f"{system.label} on {system.benchmark.title} lacks fold {listing(system.lacking_folds)}, "
        "and so is not comparable."
        for system in systems
        if system.lacking_folds
    ]
    return " ".join([f"Seeds: {seeds}.", *notes])


def spreadsheet_safe(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe makes it text."""
    is_number = re.fullmatch(r"-[\d.e; -]*", cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) and not is_number else cell

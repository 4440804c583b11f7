"""A table of plain text, and the functions that write its cells and notes."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mwpsolver.reports.systems import Accuracy, System
from mwpsolver.support.formulas import has_formula_sign

_NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?"
# A negative number, an answer such as "-1; 2e-05", or the dash that stands for no value.
_STARTS_WITH_HARMLESS_MINUS = re.compile(rf" *-(?:{_NUMBER}(?:; -?{_NUMBER})*)? *")


class Table(NamedTuple):
    """A titled table whose cells are plain text.

    Attributes:
        title: The caption.
        columns: The names of the columns.
        rows: The cells, row by row.
        note: The small print below the table.
        best: The row and column of each cell to set in bold.
        headings: The rows that only name the group of rows below them.
        name: What `report --table` calls it, if it can be chosen.
    """

    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""
    best: Sequence[tuple[int, int]] = ()
    headings: Sequence[int] = ()
    name: str = ""

    def styled_rows(self, escape: Callable[[str], str], bold: str, heading: str) -> list[list[str]]:
        """Write the rows in the markup of an output format.

        Args:
            escape: Escapes a cell, so that the format shows it as plain text.
            bold: The markup of a best cell, with `%s` for the cell, such as `**%s**`.
            heading: The same for a group's heading.
        """
        rows = [list(map(escape, row)) for row in self.rows]
        for row, column in self.best:
            rows[row][column] = bold % rows[row][column]
        for row in self.headings:
            rows[row][0] = heading % rows[row][0]
        return rows


def accuracy_text(accuracy: Accuracy | None, published: float | None = None, mark: str = "") -> str:
    """Write an accuracy in percent, as in `75.2 ± 0.4† (75.5)`.

    Args:
        accuracy: Our result. None is written as `-`.
        published: A paper's figure in percent, which goes in brackets.
        mark: A significance mark.
    """
    ours = "-" if accuracy is None else f"{100 * accuracy.mean:.1f}"
    if accuracy and accuracy.sd is not None:
        ours += f" ± {100 * accuracy.sd:.1f}"
    # The tiny addition rounds a final 5 upwards, however the float stores it.
    return ours + mark + ("" if published is None else f" ({published + 1e-9:.1f})")


def comma_list(items: Iterable[object]) -> str:
    """Join items with commas, as in `0, 1, 2`."""
    return ", ".join(map(str, items))


def numbers_text(numbers: Iterable[float]) -> str:
    """Write the numbers of an answer, as in `78; 62.5`."""
    return "; ".join(
        f"{number:.10g}" if isinstance(number, float) else str(number) for number in numbers
    )


def spreadsheet_safe(cell: str) -> str:
    """Put an apostrophe before a CSV `cell` that a spreadsheet would run: `-1-1`, but not `-1`."""
    is_formula = has_formula_sign(cell) and not _STARTS_WITH_HARMLESS_MINUS.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def seeds_and_folds_note(systems: Sequence[System]) -> str:
    """Write a table's note on how many seeds its systems have, and on which of them lack folds."""
    seeds = " or ".join(map(str, sorted({len(system.seeds) for system in systems})))
    notes = [
        f"{system.label} on {system.benchmark.title} lacks fold "
        f"{comma_list(system.lacking_folds)}, and so is not comparable."
        for system in systems
        if system.lacking_folds
    ]
    return " ".join([f"Seeds: {seeds}.", *notes])

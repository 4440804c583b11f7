"""Writing a report in each of its formats. Users' text is escaped, so that it stays text.

A renderer's `failures` is how many failed problems of each system to list. None means 50 in HTML,
and 0 elsewhere. The formats `csv`, `tsv` and `outcomes` ignore it.
"""

import json
import operator
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import pandas

from mwpsolver.reports.escaping import (
    latex_text,
    markdown_paragraph,
    markdown_text,
    one_line,
    visible_controls,
)
from mwpsolver.reports.loading.outcome_files import dump_outcomes
from mwpsolver.reports.report import Report
from mwpsolver.reports.tables.cells import Table, spreadsheet_safe

_DEFAULT_HTML_FAILURES = 50
_TEXT_WIDTH = 120


def tables_as_text(tables: Iterable[Table], notes: Sequence[str] = ()) -> str:
    """Write plain text. A table that is too wide goes on below, with its first column again."""
    parts = []
    for table in tables:
        rows = [list(map(one_line, table.columns)), *table.styled_rows(one_line, "**%s**", "%s:")]
        blocks = "\n\n".join(map(_aligned, _column_blocks(rows)))
        parts.append("\n".join([one_line(table.title), "", blocks, _paragraph(table.note)]))
    return "\n\n".join([*parts, *map(one_line, notes)]) + "\n"


def _column_blocks(rows: list[list[str]]) -> Iterator[list[list[str]]]:
    """Cut a table into blocks of columns that fit the width, each without its empty rows."""
    widths = _widths(rows)
    blocks: list[list[int]] = [[]]
    for column in range(1, len(widths)):
        width = sum(widths[at] + 2 for at in (0, *blocks[-1], column)) - 2
        if blocks[-1] and width > _TEXT_WIDTH:
            blocks.append([])
        blocks[-1].append(column)
    for columns in blocks:
        kept = [row for row in rows if len(blocks) == 1 or any(row[at] != "-" for at in columns)]
        cut = [[row[at] for at in (0, *columns)] for row in kept]
        is_heading = [not any(row[1:]) for row in cut]
        is_idle = map(operator.and_, is_heading, [*is_heading[1:], True])  # no row follows it
        yield [row for row, idle in zip(cut, is_idle, strict=True) if not idle]


def _widths(rows: list[list[str]]) -> list[int]:
    """Measure each column. A group's heading, which has a line to itself, does not count."""
    filled = [rows[0], *(row for row in rows[1:] if any(row[1:]))]
    return [max(map(len, column)) for column in zip(*filled, strict=True)]


def _aligned(rows: list[list[str]]) -> str:
    widths = _widths(rows)
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in ruled)


def _paragraph(text: str) -> str:
    return textwrap.fill(
        one_line(text), _TEXT_WIDTH, break_long_words=False, break_on_hyphens=False
    )


def tables_as_markdown(tables: Iterable[Table], notes: Sequence[str] = ()) -> str:
    """Write GitHub's Markdown."""
    parts = []
    for table in tables:
        head = [list(map(markdown_text, table.columns)), ["---"] * len(table.columns)]
        rows = head + table.styled_rows(markdown_text, "**%s**", "*%s*")
        lines = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        parts += [f"### {markdown_text(table.title)}", lines, markdown_paragraph(table.note)]
    return "\n\n".join([*parts, *map(markdown_paragraph, notes)]) + "\n"


def tables_as_latex(tables: Iterable[Table], notes: Sequence[str] = ()) -> str:
    """Write a LaTeX `table` for each, shrunk if it is too wide, and the notes as comments."""
    parts = [r"% Needs \usepackage{booktabs,graphicx}", *(f"% {note!r}" for note in notes)]
    for table in tables:
        rows = table.styled_rows(latex_text, r"\textbf{%s}", r"\emph{%s}")
        frame = pandas.DataFrame(rows, columns=list(map(latex_text, table.columns)))
        parts += [
            r"\begin{table}\centering\footnotesize",
            rf"\caption{{{latex_text(f'{table.title}. {table.note}')}}}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            frame.to_latex(index=False, escape=False).rstrip() + "}\n\\end{table}\n",
        ]
    return "\n".join(parts)


TABLE_WRITERS = {"text": tables_as_text, "markdown": tables_as_markdown, "latex": tables_as_latex}
"""The formats that consist of tables, and so can give one alone."""


def _render_tables(format: str, report: Report, failures: int | None) -> str:
    return TABLE_WRITERS[format](report._tables(failures or 0), report.notes)


def _render_csv(report: Report, delimiter: str) -> str:
    """Write the test accuracies, then the tuning runs, whose subset is `validation`, and probes."""

    def cell(value: object) -> object:
        text = " ".join(map(str, value)) if isinstance(value, list) else value
        return spreadsheet_safe(visible_controls(text)) if isinstance(text, str) else text

    frames = [report.accuracies(), report.tuning(), report.probes()]
    frames = [frame for frame in frames if not frame.empty]
    table = pandas.concat([frame.astype(object) for frame in frames])
    table = pandas.DataFrame([map(cell, row) for row in table.values], None, table.columns, object)
    return table.rename(columns=cell).to_csv(sep=delimiter, index=False, lineterminator="\n")


def _render_html(report: Report, failures: int | None) -> str:
    from mwpsolver.reports.html_page import render_page  # only this format needs matplotlib

    return render_page(report, _DEFAULT_HTML_FAILURES if failures is None else failures)


# Each takes a report, and how many failed problems of each system to list, or None for its default.
RENDERERS: dict[str, Callable[[Report, int | None], str]] = {
    **{format: partial(_render_tables, format) for format in TABLE_WRITERS},
    "csv": lambda report, _: _render_csv(report, ","),
    "tsv": lambda report, _: _render_csv(report, "\t"),
    "json": lambda report, failures: json.dumps(report._as_json(failures or 0)) + "\n",
    "html": _render_html,
    "outcomes": lambda report, _: dump_outcomes(report._systems),
}

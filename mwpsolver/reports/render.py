"""Writing a report in each of its formats. Users' text is escaped, so that it stays text.

A renderer's `failures` is how many failed problems of each system to list. None means 50 in HTML,
and 0 elsewhere. The formats `csv`, `tsv` and `outcomes` ignore it.
"""

import json
from collections.abc import Callable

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
from mwpsolver.reports.tables.cells import spreadsheet_safe

_DEFAULT_HTML_FAILURES = 50


def _render_text(report: Report, failures: int | None) -> str:
    """Write plain text, with columns as wide as they need: a wrapped table cannot be read."""
    parts = []
    for table in report._tables(failures or 0):
        rows = [list(map(one_line, table.columns)), *table.styled_rows(one_line, "**%s**", "%s:")]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        parts.append("\n".join([one_line(table.title), "", *lines, one_line(table.note)]))
    return "\n\n".join([*parts, *map(one_line, report.notes)]) + "\n"


def _render_markdown(report: Report, failures: int | None) -> str:
    parts = []
    for table in report._tables(failures or 0):
        head = [list(map(markdown_text, table.columns)), ["---"] * len(table.columns)]
        rows = head + table.styled_rows(markdown_text, "**%s**", "*%s*")
        lines = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        parts += [f"### {markdown_text(table.title)}", lines, markdown_paragraph(table.note)]
    return "\n\n".join([*parts, *map(markdown_paragraph, report.notes)]) + "\n"


def _render_latex(report: Report, failures: int | None) -> str:
    parts = [r"% Needs \usepackage{booktabs}", *(f"% {note!r}" for note in report.notes)]
    for table in report._tables(failures or 0):
        rows = table.styled_rows(latex_text, r"\textbf{%s}", r"\emph{%s}")
        frame = pandas.DataFrame(rows, columns=list(map(latex_text, table.columns)))
        parts += [
            r"\begin{table}\centering\footnotesize",
            rf"\caption{{{latex_text(f'{table.title}. {table.note}')}}}",
            frame.to_latex(index=False, escape=False) + "\\end{table}\n",
        ]
    return "\n".join(parts)


def _render_csv(report: Report, delimiter: str) -> str:
    """Write the test accuracies, and below them the tuning runs, whose subset is `validation`."""

    def cell(value: object) -> object:
        text = " ".join(map(str, value)) if isinstance(value, list) else value
        return spreadsheet_safe(visible_controls(text)) if isinstance(text, str) else text

    frames = [frame for frame in (report.accuracies(), report.tuning()) if not frame.empty]
    table = pandas.concat([frame.astype(object) for frame in frames]).map(cell)
    return table.rename(columns=cell).to_csv(sep=delimiter, index=False, lineterminator="\n")


def _render_html(report: Report, failures: int | None) -> str:
    from mwpsolver.reports.html_page import render_page  # only this format needs matplotlib

    return render_page(report, _DEFAULT_HTML_FAILURES if failures is None else failures)


# Each takes a report, and how many failed problems of each system to list, or None for its default.
RENDERERS: dict[str, Callable[[Report, int | None], str]] = {
    "text": _render_text,
    "markdown": _render_markdown,
    "latex": _render_latex,
    "csv": lambda report, _: _render_csv(report, ","),
    "tsv": lambda report, _: _render_csv(report, "\t"),
    "json": lambda report, failures: json.dumps(report._as_json(failures or 0)) + "\n",
    "html": _render_html,
    "outcomes": lambda report, _: dump_outcomes(report._systems),
}

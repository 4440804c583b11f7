"""A report as text in each of its formats."""

import json
import re
from collections.abc import Callable

import pandas

from mwpsolver.reports.cells import spreadsheet_safe
from mwpsolver.reports.outcomes import dump_outcomes
from mwpsolver.reports.report import Report

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {
    "±": r"$\pm$",
    "†": r"$^\dagger$",
    "‡": r"$^\ddagger$",
    "*": "$^*$",
    "§": r"\S{}",
    "¶": r"\P{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",  # at the start of a row it would be read as an argument of the \\ before it
    "\n": " ",
}
_LATEX |= {special: "\\" + special for special in "&%$#_{}"}
_FAILURES_ON_A_PAGE = 50


def _text(report: Report, failures: int | None) -> str:
    """Columns as wide as they need: a table that is wrapped to fit cannot be read."""
    parts = []
    for table in report._tables(failures or 0):
        rows = [table.columns, *table.styled(_one_line, "**%s**", "%s:")]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        parts.append("\n".join([table.title, "", *lines, table.note]))
    return "\n\n".join([*parts, *report.notes]) + "\n"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _markdown(report: Report, failures: int | None) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\|*`$\[\]]|<(?! )|&(?=#?\w+;)|\b_|_\b", r"\\\g<0>", _one_line(text))

    parts = []
    for table in report._tables(failures or 0):
        head = [list(map(escaped, table.columns)), ["---"] * len(table.columns)]
        lines = (f"| {' | '.join(row)} |" for row in head + table.styled(escaped, "**%s**", "*%s*"))
        parts += [f"### {escaped(table.title)}", "\n".join(lines), escaped(table.note)]
    return "\n\n".join([*parts, *map(escaped, report.notes)]) + "\n"


def _latex(report: Report, failures: int | None) -> str:
    def escaped(text: str) -> str:
        return text.translate(str.maketrans(_LATEX))

    parts = [r"% Needs \usepackage{booktabs}", *(f"% {note!r}" for note in report.notes)]
    for table in report._tables(failures or 0):
        rows = table.styled(escaped, r"\textbf{%s}", r"\emph{%s}")
        frame = pandas.DataFrame(rows, columns=list(map(escaped, table.columns)))
        parts += [
            r"\begin{table}\centering\footnotesize",
            rf"\caption{{{escaped(f'{table.title}. {table.note}')}}}",
            frame.to_latex(index=False, escape=False) + "\\end{table}\n",
        ]
    return "\n".join(parts)


def _csv(report: Report, failures: int | None) -> str:
    """The accuracies, and below them the tuning runs, whose subset is `validation`."""

    def cell(value: object) -> object:
        text = " ".join(map(str, value)) if isinstance(value, list) else value
        return spreadsheet_safe(text) if isinstance(text, str) else text

    frames = [frame for frame in (report.accuracies(), report.tuning()) if not frame.empty]
    table = pandas.concat([frame.astype(object) for frame in frames]).map(cell)
    return table.rename(columns=cell).to_csv(index=False, lineterminator="\n")


def _html(report: Report, failures: int | None) -> str:
    from mwpsolver.reports.page import page_of  # only this format needs matplotlib

    return page_of(report, _FAILURES_ON_A_PAGE if failures is None else failures)


# The second argument is how many failed problems of each system to list, if the user has said.
RENDERERS: dict[str, Callable[[Report, int | None], str]] = {
    "text": _text,
    "markdown": _markdown,
    "latex": _latex,
    "csv": _csv,
    "json": lambda report, failures: json.dumps(report._as_json(failures or 0)) + "\n",
    "html": _html,
    "outcomes": lambda report, _: dump_outcomes(report._systems),
}

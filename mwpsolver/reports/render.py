"""A report as text in each of its formats."""

import csv
import html
import io
import json
import re
from collections.abc import Callable

from mwpsolver.reports.cells import Table, spreadsheet_safe
from mwpsolver.reports.outcomes import dump_outcomes
from mwpsolver.reports.report import Report

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {
    "±": r"$\pm$",
    "†": r"$^\dagger$",
    "‡": r"$^\ddagger$",
    "*": "$^*$",
    "<": "$<$",
    ">": "$>$",
}
_LATEX |= {special: "\\" + special for special in "&%$#_{}"}
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.1rem; margin: 2.2rem 0 .5rem } p { color: #555; font-size: .85rem }
div { overflow-x: auto } svg { max-width: 100%; height: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .85rem }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #ddd; text-align: left }
td + td { white-space: nowrap } th { border-bottom: 2px solid #888; vertical-align: bottom }
"""


def _text(report: Report) -> str:
    """Columns as wide as they need: a table that is wrapped to fit cannot be read."""
    parts = []
    for title, columns, rows, note in report._tables:
        widths = [max(map(len, column)) for column in zip(columns, *rows, strict=True)]
        rule = ["-" * width for width in widths]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (columns, rule, *rows))
        parts.append("\n".join([title, "", *lines, note]))
    return "\n\n".join([*parts, *report._notes]) + "\n"


def _markdown(report: Report) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\|*`\[\]]|<(?! )", r"\\\g<0>", text)

    parts = []
    for title, columns, rows, note in report._tables:
        lines = (
            f"| {' | '.join(map(escaped, row))} |"
            for row in (columns, ["---"] * len(columns), *rows)
        )
        parts += [f"### {escaped(title)}", "\n".join(lines), escaped(note)]
    return "\n\n".join([*parts, *map(escaped, report._notes)]) + "\n"


def _latex(report: Report) -> str:
    def escaped(text: str) -> str:
        return "".join(_LATEX.get(character, character) for character in text)

    def line(cells: list[str]) -> str:
        return " & ".join(map(escaped, cells)) + r" \\"

    lines = [r"% Needs \usepackage{booktabs}", *(f"% {note!r}" for note in report._notes)]
    for title, columns, rows, note in report._tables:
        lines += [
            r"\begin{table}\centering\footnotesize",
            rf"\caption{{{escaped(f'{title}. {note}')}}}",
            rf"\begin{{tabular}}{{{'l' * len(columns)}}}",
            *(r"\toprule", line(columns), r"\midrule", *map(line, rows), r"\bottomrule"),
            *(r"\end{tabular}", r"\end{table}", ""),
        ]
    return "\n".join(lines)


def _csv(report: Report) -> str:
    out, records = io.StringIO(), report._accuracies()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(records[0])
    for record in records:
        cells = record | {"missing_folds": " ".join(map(str, record["missing_folds"]))}
        writer.writerow(
            spreadsheet_safe(it) if isinstance(it, str) else it for it in cells.values()
        )
    return out.getvalue()


def _html(report: Report) -> str:
    from mwpsolver.reports import figures

    body = ["<h1>mwpsolver report</h1>", *(f"<p>{html.escape(note)}</p>" for note in report._notes)]
    body += [figures.as_svg(figures.plot_accuracies(report))]
    body += map(_html_table, report._tables)
    body += [
        figures.as_svg(figures.plot_subsets(report, it)) for it in figures.ranker_benchmarks(report)
    ]
    body += [figures.as_svg(figures.plot_errors(report))]
    head = f'<meta charset="utf-8"><title>mwpsolver report</title><style>{_STYLE}</style>'
    return "\n".join(['<!doctype html><html lang="en">', head, *body, "</html>\n"])


def _html_table(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    rows = "\n".join([row(table.columns, "th"), *(row(cells, "td") for cells in table.rows)])
    title, note = html.escape(table.title), html.escape(table.note)
    return f"<h2>{title}</h2><div><table>{rows}</table></div><p>{note}</p>"


RENDERERS: dict[str, Callable[[Report], str]] = {
    "text": _text,
    "markdown": _markdown,
    "latex": _latex,
    "csv": _csv,
    "json": lambda report: json.dumps(report._as_json()) + "\n",
    "html": _html,
    "outcomes": lambda report: dump_outcomes(report._systems),
}

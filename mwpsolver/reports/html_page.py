"""Writing a report as one HTML file, which needs no other file and runs no script."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence

import matplotlib
import pandas
from matplotlib.figure import Figure

from mwpsolver.reports.comparisons import reference_of
from mwpsolver.reports.escaping import html_text
from mwpsolver.reports.plots import diagnostics, probes, subsets, system_bars
from mwpsolver.reports.published import PROTOCOL_LEGEND
from mwpsolver.reports.report import Report
from mwpsolver.reports.systems import System, Trial, by_benchmark
from mwpsolver.reports.tables import data_sets
from mwpsolver.reports.tables.cells import Table
from mwpsolver.reports.tables.failures import failure_table
from mwpsolver.reports.tables.probes import by_data, probe_tables
from mwpsolver.reports.tables.summary import headlines, needs_protocol_legend, summary_tables
from mwpsolver.reports.tables.tuning import tuning_table

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2.5rem 0 .5rem; border-bottom: 1px solid #888 } nav a { margin-right: 1rem }
h3 { font-size: 1rem; margin: 1.8rem 0 .5rem } p { color: #555; font-size: .85rem }
div { overflow-x: auto } svg { max-width: 100%; height: auto; margin-top: 1rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .85rem }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #ddd; text-align: left }
td + td { white-space: nowrap } td:first-child { min-width: 14rem }
th { border-bottom: 2px solid #888; vertical-align: bottom } tr:has(em) { background: #eee }
details td:first-child { min-width: 0 } summary { cursor: pointer; margin: .3rem 0 }
details td + td { white-space: normal } details td:nth-child(4) { min-width: 24rem }
"""


def render_page(report: Report, failures: int) -> str:
    """Write a report as an HTML page that lists up to `failures` failed problems of each system."""
    sections = {"Summary": _summary_section(report)} if report._systems or report._trials else {}
    if report.notes:
        sections["Notes on what was given"] = _bullet_list(map(html_text, report.notes))
    for benchmark, systems in by_benchmark(report._systems).items():
        sections[benchmark.title] = "\n".join(_data_set_section(report, systems, failures))
    for data, probed in by_data(report._probes).items():
        parts = [_svg(probes.plot_probes(report, data)), *map(_titled_table, probe_tables(probed))]
        sections[f"Probes on {data}"] = "\n".join(parts)
    for benchmark, trials in by_benchmark(report._trials).items():
        sections[f"Tuning on {benchmark.title}"] = _tuning_section(trials)
    if report._systems:
        tables = map(_titled_table, data_sets.disagreement_tables(report._systems))
        sections["Errors"] = "".join([_svg(system_bars.plot_errors(report)), *tables])
    if paper_tables := report._paper_tables():
        sections["The papers' tables"] = "\n".join(map(_titled_table, paper_tables))
    links = (f'<a href="#s{index}">{html_text(title)}</a>' for index, title in enumerate(sections))
    lines = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>mwpsolver report</title><style>{_STYLE}</style>",
        f"<h1>mwpsolver report</h1><nav>{' '.join(links)}</nav>",
    ]
    for index, (title, content) in enumerate(sections.items()):
        lines += [f'<h2 id="s{index}">{html_text(title)}</h2>', content]
    return "\n".join([*lines, "</html>\n"])


def _summary_section(report: Report) -> str:
    found = headlines(report._systems, report._trials)
    parts = [_bullet_list([f"<b>{html_text(data)}</b>. {html_text(text)}" for data, text in found])]
    if needs_protocol_legend(report._systems):
        parts.append(f"<p>{PROTOCOL_LEGEND}</p>")
    parts += map(_titled_table, summary_tables(report._systems))
    if report._systems:
        parts.append(_svg(system_bars.plot_accuracies(report)))
    return "\n".join(parts)


def _data_set_section(report: Report, systems: Sequence[System], failures: int) -> Iterator[str]:
    """Yield the tables and plots of one benchmark's systems, and then their failed problems."""
    data = systems[0].benchmark.title
    yield from map(_titled_table, data_sets.benchmark_tables(systems))
    if data_sets.has_subsets(systems):
        yield _svg(subsets.plot_subsets(report, data))
    for tag in reference_of(systems).tags:
        yield _svg(subsets.plot_tag(report, data, tag))
    if any(system.confidences for system in systems):
        yield _svg(diagnostics.plot_calibration(report, data))
    if any(system.curves for system in systems):
        yield _svg(diagnostics.draw_learning_curves(systems))
    if failures:
        yield "<h3>Failed problems</h3>"
        for system in systems:
            table = _table(failure_table(system, failures))
            yield f"<details><summary>{html_text(system.label)}</summary>{table}</details>"


def _tuning_section(trials: Sequence[Trial]) -> str:
    section = _table(tuning_table(trials))
    if any(trial.curves for trial in trials):
        section += _svg(diagnostics.draw_learning_curves(trials))
    return section


def _bullet_list(items: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"


def _titled_table(table: Table) -> str:
    return f"<h3>{html_text(table.title)}</h3>{_table(table)}"


def _table(table: Table) -> str:
    rows = table.styled_rows(html_text, "<strong>%s</strong>", "<em>%s</em>")
    frame = pandas.DataFrame(rows, columns=list(map(html_text, table.columns)))
    markup = frame.to_html(index=False, escape=False, border=0)
    return f"<div>{markup}</div><p>{html_text(table.note)}</p>"


def _svg(figure: Figure) -> str:
    """Write a figure as an `<svg>` element, without the XML header of an SVG file."""
    out, no_metadata = io.StringIO(), dict.fromkeys(("Date", "Creator", "Format", "Type"))
    # The browser draws the text, and has fonts for scripts that matplotlib lacks.
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure.savefig(out, format="svg", metadata=no_metadata)
    return "<svg" + out.getvalue().partition("<svg")[2]

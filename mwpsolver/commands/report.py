"""`mwpsolver report`."""

import logging
from argparse import Namespace

from mwpsolver.commands.terminal import printable
from mwpsolver.reports.render import RENDERERS
from mwpsolver.reports.report import Report
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import write_text

log = logging.getLogger(__name__)

_BY_SUFFIX = {".md": "markdown", ".tex": "latex", ".csv": "csv", ".json": "json", ".html": "html"}
_WITHOUT_PROSE = ("csv", "outcomes")


def run(arguments: Namespace) -> None:
    output, failures = arguments.output, arguments.failures
    format = arguments.format or _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    if failures is not None and failures < 0:
        raise ConfigError("--failures takes a count, 0 or more")
    if failures and format in _WITHOUT_PROSE:
        raise ConfigError(f"the format {format} lists no failed problems; try html or json")
    sources = {source.expanduser().resolve() for source in arguments.sources}
    if output and output.resolve() in sources and (format, output.suffix) != ("outcomes", ".json"):
        raise ConfigError(f"{output} is one of the sources; choose another --output")
    report = Report(arguments.sources, arguments.data)
    if format == "outcomes" and report._trials:
        if not report._systems:
            raise ConfigError("a file of outcomes holds test results, and these runs have none")
        log.warning(
            "Outcomes are test results: %d untested settings are left out.", len(report._trials)
        )
    if output or format in _WITHOUT_PROSE:
        for note in report.notes:
            log.warning("%s", printable(note))
    rendered = RENDERERS[format](report, failures)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        write_text(output, rendered)
    else:
        print(printable(rendered, keep="\n"), end="")

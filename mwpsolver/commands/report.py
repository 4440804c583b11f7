"""The command `mwpsolver report`, which compares saved runs and outside systems."""

import logging
from argparse import Namespace

from mwpsolver.commands.terminal import printable
from mwpsolver.reports.render import RENDERERS
from mwpsolver.reports.report import Report
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.storage import write_text

log = logging.getLogger(__name__)

_FORMATS = {".md": "markdown", ".tex": "latex", ".csv": "csv", ".json": "json", ".html": "html"}
# These formats have no place for notes or for failed problems.
_DATA_ONLY_FORMATS = ("csv", "outcomes")


def run(arguments: Namespace) -> None:
    """Write the report that the command line's arguments ask for, to `--output` or to stdout."""
    output, failures = arguments.output, arguments.failures
    format = arguments.format or _FORMATS.get(output.suffix.lower() if output else "", "text")
    if failures is not None and failures < 0:
        raise ConfigError("--failures takes a count, 0 or more")
    if failures and format in _DATA_ONLY_FORMATS:
        raise ConfigError(f"the format {format} lists no failed problems; try html or json")
    sources = {source.expanduser().resolve() for source in arguments.sources}
    # Only a file of outcomes may be updated in place.
    if output and output.resolve() in sources and (format, output.suffix) != ("outcomes", ".json"):
        raise ConfigError(f"{output} is one of the sources; choose another --output")
    report = Report(arguments.sources, arguments.data)
    if format == "outcomes" and report._trials:
        if not report._systems:
            raise ConfigError("a file of outcomes holds test results, and these runs have none")
        count = len(report._trials)
        log.warning("Outcomes are test results: %d untested settings are left out.", count)
    if output or format in _DATA_ONLY_FORMATS:
        for note in report.notes:
            log.warning("%s", printable(note))
    rendered = RENDERERS[format](report, failures)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        write_text(output, rendered)
    else:
        print(printable(rendered, keep="\n"), end="")

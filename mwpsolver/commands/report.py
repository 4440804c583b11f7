"""The command `mwpsolver report`, which compares saved runs and outside systems."""

import logging
from argparse import Namespace
from pathlib import Path

from mwpsolver.commands.output_choice import choose_format, files_kept_by
from mwpsolver.commands.output_files import check_is_new, is_same_file, new_file, standard_output
from mwpsolver.commands.terminal import printable
from mwpsolver.reports.loading.outside_systems import ANSWER_SUFFIXES
from mwpsolver.reports.render import RENDERERS, TABLE_WRITERS
from mwpsolver.reports.report import Report
from mwpsolver.support.errors import ConfigError

log = logging.getLogger(__name__)

_SUFFIXES = {
    "text": (".txt",),
    "markdown": (".md", ".markdown"),
    "latex": (".tex",),
    "csv": (".csv",),
    "tsv": (".tsv",),
    "json": (".json",),
    "html": (".html", ".htm"),
    "outcomes": (".json",),
}
# These formats have no place for notes or for failed problems.
_DATA_ONLY_FORMATS = ("csv", "tsv", "outcomes")


def run(arguments: Namespace) -> None:
    """Write the report that the command line's arguments ask for, to `--output` or to stdout."""
    output, failures = arguments.output, arguments.failures
    format = choose_format(output, arguments.format, _SUFFIXES, default="text")
    if failures is not None and failures < 0:
        raise ConfigError("--failures takes a count, 0 or more")
    if failures and format in _DATA_ONLY_FORMATS:
        raise ConfigError(f"the format {format} lists no failed problems; try html or json")
    if arguments.table and (failures or format not in TABLE_WRITERS):
        raise ConfigError(
            f"--table takes no --failures, and a format of {', '.join(TABLE_WRITERS)}"
        )
    if format == "outcomes" and (arguments.names or arguments.baseline):
        raise ConfigError("a file of outcomes keeps no --name or --baseline; give them to a report")
    if output:
        check_is_new(output, arguments.overwrite, files_kept_by(_inputs(arguments, format)))
    report = Report(arguments.sources, arguments.data, dict(arguments.names), arguments.baseline)
    if format == "outcomes" and report._trials:
        if not report._systems:
            raise ConfigError("a file of outcomes holds test results, and these runs have none")
        count = len(report._trials)
        log.warning("Outcomes are test results: %d untested settings are left out.", count)
    if format == "outcomes" and report._probes:
        raise ConfigError("a file of outcomes holds no probes; leave their file out")
    if output or arguments.table or format in _DATA_ONLY_FORMATS:
        for note in report.notes:
            log.warning("%s", printable(note))
    if arguments.table:
        rendered = TABLE_WRITERS[format]([report._table(arguments.table)])
    else:
        rendered = RENDERERS[format](report, failures)
    is_text = format == "text"
    with (
        new_file(output, for_spreadsheet=False, overwrite=arguments.overwrite)
        if output
        else standard_output(as_utf8=not is_text)
    ) as out:
        out.write(printable(rendered, keep="\n") if is_text and not output else rendered)


def _inputs(arguments: Namespace, format: str) -> list[Path]:
    """List what the report reads, less a file of outcomes that it is to update in place."""

    def is_updated(source: Path) -> bool:
        holds_outcomes = source.suffix.lower() not in ANSWER_SUFFIXES
        return format == "outcomes" and holds_outcomes and is_same_file(source, arguments.output)

    sources = [source.expanduser() for source in arguments.sources]
    inputs = [source for source in sources if not is_updated(source)]
    if arguments.data and Path(arguments.data).is_file():
        inputs.append(Path(arguments.data))
    return inputs

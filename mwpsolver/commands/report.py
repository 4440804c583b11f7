"""`mwpsolver report`."""

from argparse import Namespace

from mwpsolver.commands.terminal import printable
from mwpsolver.reports.render import RENDERERS
from mwpsolver.reports.report import Report
from mwpsolver.storage import write_text

_BY_SUFFIX = {".md": "markdown", ".tex": "latex", ".csv": "csv", ".json": "json", ".html": "html"}


def run(arguments: Namespace) -> None:
    suffix = arguments.output.suffix.lower() if arguments.output else ""
    rendered = RENDERERS[arguments.format or _BY_SUFFIX.get(suffix, "text")](
        Report(arguments.folders)
    )
    if arguments.output:
        arguments.output.parent.mkdir(parents=True, exist_ok=True)
        write_text(arguments.output, rendered)
    else:
        print(printable(rendered, keep="\n"), end="")

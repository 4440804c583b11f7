"""The `mwpsolver` command. A subcommand is imported only when it runs, so help is instant."""

import argparse
import atexit
import importlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from mwpsolver.commands.lean_imports import skip_optional_libraries
from mwpsolver.commands.terminal import friendly_errors, let_idle_threads_sleep, show_messages


class _Parser(argparse.ArgumentParser):
    """A parser that reports a mistake with its cause, and not with the whole usage."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}\nSee: {self.prog} --help\n")


def script() -> None:
    """Run `main` as the installed `mwpsolver` command.

    After a successful `solve`, the process runs its exit handlers and then skips Python's usual
    shutdown. Unloading torch and Lightning would take a fifth of the command's time.
    """
    atexit.register(_end_at_once)
    has_solved = False
    try:
        main(owns_process=True)
        has_solved = sys.argv[1] == "solve"
    finally:
        if not has_solved:
            atexit.unregister(_end_at_once)


def _end_at_once() -> None:
    """Flush the output, and exit with status 0 without Python's usual shutdown."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)


def main(arguments: Sequence[str] | None = None, owns_process: bool = False) -> None:
    """Run a subcommand.

    Args:
        arguments: Its command line, by default that of the process.
        owns_process: Whether the process does nothing else, so that it may be set up for speed.
    """
    parser = _parser()
    parsed, left = parser.parse_known_args(arguments)
    # argparse gives up on an optional positional once an option has come before it.
    if parsed.command == "solve" and parsed.text is None and left and left[-1][:2] != "--":
        parsed.text, left = left[-1], [word for word in left[:-1] if word != "--"]
    if left:
        parser.error(f"unrecognized arguments: {' '.join(left)}")
    if named := getattr(parsed, "columns", None):
        parsed.columns = dict(word.split("=", 1) for word in named if "=" in word)
        if len(parsed.columns) < len(named):
            parser.error("--column takes FIELD=NAME, as in text=Task, once for each field")
    let_idle_threads_sleep()
    show_messages()
    with friendly_errors():
        if modules := getattr(parsed, "imports", None):
            from mwpsolver.support.registry import import_plugins

            import_plugins(modules)
        elif owns_process and parsed.command == "solve":
            skip_optional_libraries()
        command = importlib.import_module(f"mwpsolver.commands.{parsed.command}")
        command.run(parsed)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="mwpsolver",
        description="Solve math word problems, and look at data sets and results.",
        epilog="To train, test and tune: python -m mwpsolver.train, .evaluate and .search",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    _add_solve(commands.add_parser("solve", help="solve problems with a trained run"))
    _add_report(commands.add_parser("report", help="compare saved runs and outside systems"))
    _add_probe(commands.add_parser("probe", help="test runs on edited problems, for shortcuts"))
    _add_data(commands.add_parser("data", help="fetch, describe, check and export data sets"))
    return parser


def _add_solve(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", help="a run folder, a checkpoint file, or the bundled school")
    parser.add_argument("text", nargs="?", help="the problem; without it, one a line from stdin")
    parser.add_argument("--file", type=Path, help="a table, JSON, XML, or plain text")
    parser.add_argument("--top-k", type=int, default=3, metavar="N", help="equations to show (3)")
    parser.add_argument(
        "--with",
        dest="others",
        action="append",
        default=[],
        metavar="RUN",
        help="another run that answers together with the first; may be repeated",
    )
    parser.add_argument(
        "--min-confidence", type=float, default=0.0, metavar="P", help="abstain below this score"
    )
    parser.add_argument(
        "--int8", action="store_true", help="a faster transformer; a few unsure answers change"
    )
    parser.add_argument("--device", default="cpu", help="cpu (the default), cuda, cuda:1 or mps")
    parser.add_argument(
        "--format",
        choices=("text", "jsonl", "json", "csv", "tsv", "xlsx"),
        help="by the suffix of --output; else jsonl for --file, and text without",
    )
    parser.add_argument(
        "--json",
        dest="format",
        action="store_const",
        const="--json",
        help="--format jsonl, or json for an --output that ends in .json",
    )
    _add_output(parser, "a .jsonl, .json, .csv, .tsv, .xlsx or .txt file to write")
    _add_import(parser)
    _add_reading(parser).add_argument(
        "--layout", choices=("lines", "paragraphs"), help="what a problem is in plain text"
    )


def _add_report(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        type=Path,
        metavar="DIR_OR_FILE",
        help="runs, sweeps, files of outcomes or of probes, or an outside system's answers",
    )
    parser.add_argument("--data", metavar="NAME", help="the data set that those answers are for")
    parser.add_argument(
        "--failures", type=int, metavar="N", help="failed problems to list a system (html: 50)"
    )
    parser.add_argument(
        "--name",
        dest="names",
        action="append",
        default=[],
        nargs=2,
        metavar=("SYSTEM", "NAME"),
        help="show a system, given by its folder or its label, under this name; may be repeated",
    )
    parser.add_argument(
        "--baseline", metavar="SYSTEM", help="the system to test the others against (the best)"
    )
    parser.add_argument(
        "--table", metavar="NAME", help="write one table alone, such as results or svamp/subsets"
    )
    formats = ("text", "markdown", "latex", "csv", "tsv", "json", "html", "outcomes")
    parser.add_argument("--format", choices=formats, help="text, or by the suffix of --output")
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="--format json"
    )
    _add_output(parser, "a .txt, .md, .tex, .csv, .tsv, .json or .html file to write")


def _add_probe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs",
        nargs="*",
        metavar="RUN",
        help="runs, the bundled school, or an outside system's answers to the exported problems",
    )
    parser.add_argument("--data", required=True, metavar="NAME_OR_FILE", help="the test problems")
    parser.add_argument(
        "--seed", dest="edit_seed", type=int, default=0, metavar="N", help="of the edits (0)"
    )
    parser.add_argument("--device", default="cpu", help="cpu (the default), cuda, cuda:1 or mps")
    parser.add_argument("--json", action="store_true", help="print the counts as JSON")
    parser.add_argument(
        "--export", type=_output_path, help="a .jsonl or .csv file to write the edited problems to"
    )
    _add_output(parser, "a .json file to write the counts to, which report reads")
    _add_import(parser)
    parser.add_argument("--skip-bad-rows", action="store_const", const=True, help="of a file")
    _add_reading(parser)


def _add_data(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    for name, purpose in {
        "fetch": "download and prepare data sets",
        "stats": "sizes, subsets, templates, oracle accuracy and candidates",
        "check": "list bad rows and doubtful equations",
        "overlap": "find duplicates across the splits of one data set, or between two",
        "export": "write a data set as JSON Lines or CSV, which data=file reads back",
    }.items():
        action = actions.add_parser(name, help=purpose, description=purpose)
        action.add_argument("sources", nargs=1 if name == "export" else "+", metavar="NAME_OR_FILE")
        action.add_argument("--json", action="store_true", help="print one object a data set")
        action.add_argument("--numbers", choices=("extracted", "annotated"), help="for draw")
        action.add_argument("--split", choices=("standard", "folds"), help="for math23k")
        action.add_argument("--skip-bad-rows", action="store_const", const=True, help="of a file")
        action.add_argument("--count", type=int, metavar="N", help="of generated problems")
        action.add_argument("--seed", type=int, metavar="N", help="for generated problems")
        _add_import(action)
        _add_reading(action)
        if name == "stats":
            action.add_argument("--candidates", action="store_true", help="also run the search")
        if name == "export":
            action.add_argument("--output", type=Path, required=True, help="a .jsonl or .csv file")
            _add_overwrite(action)
            action.add_argument("--fold", type=int, default=0, help="whose split to write (0)")


def _add_output(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("--output", type=_output_path, help=help)
    _add_overwrite(parser)


def _add_overwrite(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="replace an --output that exists")


def _output_path(name: str) -> Path | None:
    """Read the value of `--output`. None stands for stdout."""
    if name in ("-", "/dev/stdout"):
        return None
    if not name or name.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"it takes the name of a file, and not {name!r}")
    # A shell leaves the ~ of --output=~/a.csv, and `Path.expanduser` raises on a name like ~a.csv.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def _add_import(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--import",
        dest="imports",
        action="append",
        metavar="MODULE",
        help="a module or .py file with your own models or data sets; may be repeated",
    )


def _add_reading(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    """Add the flags that say how to read a user's file, and return their group."""
    group = parser.add_argument_group("where a file is ambiguous")
    group.add_argument("--encoding")
    group.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark")
    group.add_argument("--sheet", help="the sheet of a workbook")
    group.add_argument(
        "--column",
        dest="columns",
        action="append",
        metavar="FIELD=NAME",
        help="the column that holds the text, answer, equation, id, ...; may be repeated",
    )
    return group

"""`mwpsolver solve`: answer a typed problem, lines from stdin, or a file of problems."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from mwpsolver.commands.output_choice import choose_format, files_kept_by
from mwpsolver.commands.output_files import check_is_new, new_file, standard_output
from mwpsolver.commands.solution_formats import (
    JsonArrayFormat,
    JsonLinesFormat,
    Request,
    SolutionFormat,
    TextFormat,
)
from mwpsolver.commands.solution_tables import CsvFormat, WorkbookFormat
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.files.columns import Columns
from mwpsolver.files.opening import OpenFile, open_file
from mwpsolver.files.records import ReadOptions, Record
from mwpsolver.files.text_cells import check_characters, id_of, text_of, text_parts
from mwpsolver.runs.folder import locate_run
from mwpsolver.support.errors import ConfigError, DataError, ProblemError
from mwpsolver.support.garbage import starting_up

if TYPE_CHECKING:
    from mwpsolver.inference.run import Run

_FILE_FLAGS = {
    "decimal": "--decimal",
    "sheet": "--sheet",
    "columns": "--column",
    "layout": "--layout",
}
_SUFFIXES = {
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv",),
    "tsv": (".tsv",),
    "xlsx": (".xlsx",),
    "text": (".txt",),
}
_DELIMITERS = {"csv": ",", "tsv": "\t"}


def run(arguments: Namespace) -> None:
    """Solve what the parsed command line names, and write each solution as soon as it is found."""
    _check_flags(arguments)
    form = _output_format(arguments)
    if arguments.output:
        check_is_new(arguments.output, arguments.overwrite, files_kept_by(_inputs(arguments)))
    requests, kept_headings = _requests(arguments)  # a bad file fails before any output
    requests, again = tee(requests)
    solver, texts = _open(arguments), (request.text for request in again)
    options = arguments.top_k, arguments.min_confidence
    if arguments.file:
        solutions = solver.solve_many(texts, *options)
    else:  # each line is answered before the next is read
        solutions = (next(solver.solve_many([text], *options)) for text in texts)
    with _open_output(arguments, form) as out:
        output, refused = _writer(form, out, kept_headings, solver.is_calibrated), None
        for request, solution in zip(requests, solutions, strict=True):
            solution = Solution(request.text, reason=request.error) if request.error else solution
            # A single typed problem that gets no equation at all is the command's failure.
            if arguments.text is not None and not solution.alternatives:
                refused = solution.reason
            if not (refused and form == "text"):
                output.write(request, solution)
                out.flush()
        output.finish()
        if refused:
            raise ProblemError(refused)


@starting_up()
def _open(arguments: Namespace) -> "Run":
    """Load the run. Only this imports torch, so that a mistake in the command is told at once."""
    from mwpsolver.inference.run import Run
    from mwpsolver.training.process import tune_process

    tune_process()
    return Run(arguments.run, *arguments.others, int8=arguments.int8, device=arguments.device)


def _check_flags(arguments: Namespace) -> None:
    if arguments.text is not None and arguments.file:
        raise ConfigError("give a problem or --file, not both")
    for name, flag in _FILE_FLAGS.items():
        if getattr(arguments, name) and not arguments.file:
            raise ConfigError(f"{flag} has no meaning without --file")


def _inputs(arguments: Namespace) -> list[Path]:
    """List the runs and the files that the command reads. The shell may give a file as stdin."""
    runs = [locate_run(Path(run)) for run in (arguments.run, *arguments.others)]
    return [*runs, arguments.file or Path("/dev/stdin")]


def _requests(arguments: Namespace) -> tuple[Iterator[Request], list[str]]:
    """Return the problems to solve, and the headings of the input columns to copy to a table."""
    columns = Columns(arguments.columns)
    options = ReadOptions(
        arguments.encoding, arguments.decimal, arguments.sheet, columns, arguments.layout
    )
    if not arguments.file:
        return _typed(arguments.text, arguments.encoding), []
    file = open_file(arguments.file, options, needs_labels=False)
    if not file.sample:
        raise DataError(f"{arguments.file} has no problems")
    used = _used_headings(file, columns)
    requests = (
        _from_record(record, number, options, used) for number, record in enumerate(file.records, 1)
    )
    return requests, [heading for heading in file.headings if heading not in used]


def _used_headings(file: OpenFile, columns: Columns) -> set[str]:
    """Return the headings of the columns that the output shows as `id` and `text`."""
    used = set(columns.find(file.headings, "id")[:1])
    for record in file.sample:
        with suppress(ProblemError):  # it becomes that row's reason
            used.update(text_parts(record, columns))
    return used


def _from_record(record: Record, number: int, options: ReadOptions, used: set[str]) -> Request:
    """Turn a file's record into a request, which carries the error if it has no usable text.

    `number` counts the records from 1, and is the id of one that has none. The cells under the
    `used` headings are not copied to the output.
    """
    kept = {heading: cell for heading, cell in record.cells.items() if heading not in used}
    id = str(number)
    try:
        id = id_of(record, number, options.columns)
        return Request(id, record.line, text_of(record, options), kept, None, record.delimiter)
    except ProblemError as error:
        return Request(id, record.line, "", kept, record.error or str(error), record.delimiter)


def _typed(text: str | None, encoding: str | None) -> Iterator[Request]:
    """Yield the problem on the command line or, without one, each line of stdin."""
    if text is None and isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=encoding, errors="surrogateescape")
    for number, line in enumerate(sys.stdin if text is None else [text], 1):
        if line.strip() or text is not None:
            try:
                typed, failure = check_characters(line.strip().removeprefix("\ufeff")), None
            except ProblemError as error:
                typed, failure = "", str(error)
            yield Request(str(number), number, typed, {}, failure)


def _output_format(arguments: Namespace) -> str:
    output, asked = arguments.output, arguments.format
    if asked == "--json":  # either kind of JSON will do
        asked = "json" if output and output.suffix.lower() == ".json" else "jsonl"
    if asked == "xlsx" and not output:
        raise ConfigError("a workbook needs a file, as in --output answers.xlsx")
    return choose_format(output, asked, _SUFFIXES, "jsonl" if arguments.file or output else "text")


def _open_output(arguments: Namespace, form: str) -> AbstractContextManager[TextIO]:
    if arguments.output:
        return new_file(arguments.output, form in _DELIMITERS, arguments.overwrite)
    return standard_output(as_utf8=form in _DELIMITERS)


def _writer(form: str, out: TextIO, headings: list[str], is_calibrated: bool) -> SolutionFormat:
    """Make the writer of a format. `headings` are those of the input's columns that it copies."""
    if form in _DELIMITERS:
        return CsvFormat(out, headings, _DELIMITERS[form])
    if form == "xlsx":
        return WorkbookFormat(out.buffer, headings)
    if form == "text":
        return TextFormat(out, is_calibrated)
    return JsonArrayFormat(out) if form == "json" else JsonLinesFormat(out)

"""`mwpsolver solve`."""

import csv
import io
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice, tee
from typing import NamedTuple, TextIO

from mwpsolver.commands.terminal import printable
from mwpsolver.corpora.files.fields import check_characters, text_of
from mwpsolver.corpora.files.formats import read_records
from mwpsolver.corpora.files.records import ReadOptions
from mwpsolver.corpora.files.rows import id_of
from mwpsolver.equations.printer import format_number
from mwpsolver.errors import ConfigError, ProblemError
from mwpsolver.evaluation.explanation import Source
from mwpsolver.evaluation.solutions import Solution, json_numbers
from mwpsolver.reports.cells import spreadsheet_safe
from mwpsolver.runs.loading import Run


class _Input(NamedTuple):
    id: str
    line: int
    text: str
    error: str | None = None


Writer = Callable[[_Input, Solution], None]


def run(arguments: Namespace) -> None:
    if arguments.text is not None and arguments.file:
        raise ConfigError("give a problem or --file, not both")
    if arguments.output and arguments.output.exists():
        raise ConfigError(f"{arguments.output} exists; choose another --output, or remove it")
    inputs = _inputs(arguments)
    first = list(islice(inputs, 1 if arguments.file else 0))  # a bad file fails before any output
    inputs, again = tee(chain(first, inputs))
    solver, texts = Run(arguments.run, *arguments.others), (it.text for it in again)
    options = arguments.top_k, arguments.min_confidence
    if arguments.file:
        solutions = solver.solve_many(texts, *options)
    else:  # each line is answered before the next is read
        solutions = (next(solver.solve_many([text], *options)) for text in texts)
    form = _format(arguments)
    with _destination(arguments, form) as out:
        write = _WRITERS[form](out)
        for source, solution in zip(inputs, solutions, strict=True):
            solution = Solution(source.text, reason=source.error) if source.error else solution
            refused = arguments.text is not None and not solution.alternatives and solution.reason
            if not (refused and form == "text"):
                write(source, solution)
                out.flush()
            if refused:
                raise ProblemError(refused)


def _inputs(arguments: Namespace) -> Iterator[_Input]:
    options = ReadOptions(arguments.encoding, arguments.decimal, arguments.sheet)
    if not arguments.file:
        if arguments.text is None and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding=arguments.encoding, errors="surrogateescape")
        lines = sys.stdin if arguments.text is None else [arguments.text]
        for number, line in enumerate(lines, 1):
            if line.strip() or arguments.text is not None:
                yield _typed(number, line.strip().removeprefix("\ufeff"))
        return
    for number, record in enumerate(read_records(arguments.file, options, plain_text=True), 1):
        id = str(number)
        try:
            id = id_of(record, number)
            yield _Input(id, record.line, text_of(record, options))
        except ProblemError as error:
            yield _Input(id, record.line, "", record.error or str(error))


def _typed(number: int, text: str) -> _Input:
    try:
        return _Input(str(number), number, check_characters(text))
    except ProblemError as error:
        return _Input(str(number), number, "", str(error))


def _format(arguments: Namespace) -> str:
    if arguments.format:
        return arguments.format
    if arguments.output and arguments.output.suffix.lower() == ".csv":
        return "csv"
    return "jsonl" if arguments.file or arguments.output else "text"


def _destination(arguments: Namespace, form: str) -> AbstractContextManager[TextIO]:
    if not arguments.output:
        return nullcontext(sys.stdout)
    # Without the byte order mark, Excel reads a CSV file in the local encoding.
    return arguments.output.open(
        "x", encoding="utf-8-sig" if form == "csv" else "utf-8", newline=""
    )


def _text_writer(out: TextIO) -> Writer:
    def write(source: _Input, solution: Solution) -> None:
        lines = [printable(solution.text)]
        if solution.reason:
            lines.append(f"  no answer: {printable(solution.reason)}")
        else:
            lines.append(f"  equation: {solution.equation}")
            lines.append(f"  answer:   {_answer(solution)}")
            lines.append(f"  score:    {solution.score:.2f}")
            lines += _block("steps", solution.steps)
            lines += _block("numbers", map(_source, solution.sources))
        if solution.neighbour:
            lines.append(f"  as in:    {printable(solution.neighbour)}")
        for it in solution.alternatives:
            lines.append(f"  or:       {it.equation}, giving {_answer(it)} (score {it.score:.2f})")
        print(*lines, sep="\n", file=out)

    return write


def _block(heading: str, items: Iterable[str]) -> list[str]:
    return [f"  {'' if at else heading + ':':10}{it}" for at, it in enumerate(items)]


def _source(source: Source) -> str:
    if source.words is None:
        return f"{source.number}, a constant from the training equations"
    how = "implied by" if source.implied else "from"
    return f'{source.number} {how} "{printable(source.words)}"'


def _answer(solution: Solution) -> str:
    exact = map(format_number, solution.answer)
    pairs = zip(exact, solution.answer, strict=True)
    return ", ".join(f"{it} (about {float(value):.6g})" if "/" in it else it for it, value in pairs)


def _json_writer(out: TextIO) -> Writer:
    def write(source: _Input, solution: Solution) -> None:
        record = {"id": source.id, "line": source.line, **solution.to_json()}
        readable = json.dumps(record, ensure_ascii=False)
        print(readable if readable.isprintable() else json.dumps(record), file=out)

    return write


def _csv_writer(out: TextIO) -> Writer:
    table = csv.writer(out)
    table.writerow(["id", "line", "text", "equation", "answer", "score", "reason"])

    def write(source: _Input, solution: Solution) -> None:
        answer = "; ".join(map(str, json_numbers(solution.answer)))
        cells = (
            source.id,
            source.line,
            solution.text,
            solution.equation,
            answer,
            solution.score,
            solution.reason,
        )
        table.writerow("" if it is None else spreadsheet_safe(printable(str(it))) for it in cells)

    return write


_WRITERS = {"text": _text_writer, "jsonl": _json_writer, "csv": _csv_writer}

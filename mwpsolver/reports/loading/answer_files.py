"""Reading the file in which an outside system gives its answers."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.reports.tables.cells import comma_list
from mwpsolver.support.errors import DataError

ANSWER_SUFFIXES = (".csv", ".tsv", ".jsonl")

_ANSWER_COLUMNS = ("prediction", "answer")  # if a file has both, `answer` is the gold answer
_OTHER_COLUMNS = ("id", "system", "data", "seed", "score", "equation")


class Reply(NamedTuple):
    """The cells of one line, and its number. An absent cell is "", a seed 0 and a score None."""

    id: str
    answer: str
    system: str
    data: str
    equation: str
    seed: int
    score: float | None
    line: int


def read_replies(path: Path, notes: list[str]) -> list[Reply]:
    """Read a file of answers, and refuse it with a `DataError` if it is malformed.

    Args:
        path: A `.csv`, `.tsv` or `.jsonl` file.
        notes: The report's notes, which gain one if the file has columns that are not used.
    """
    try:
        content = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DataError(f"{path} is not in UTF-8; save it in that encoding") from None
    read_records = _json_records if path.suffix.lower() == ".jsonl" else _csv_records
    records = [
        (line, {heading.strip().lower(): cell for heading, cell in record.items()})
        for line, record in read_records(path, content)
    ]
    if not records:
        raise DataError(f"{path} has no answers")
    headings = list(dict.fromkeys(heading for _, record in records for heading in record))
    column = next((name for name in _ANSWER_COLUMNS if name in headings), None)
    if "id" not in headings or column is None:
        raise DataError(f"{path} needs the columns id and answer, and has {comma_list(headings)}")
    if unused := [name for name in headings if name and name not in (column, *_OTHER_COLUMNS)]:
        notes.append(f"{path}: the answers are in {column}; not used: {comma_list(unused)}.")
    return [_parse_reply(record, column, path, line) for line, record in records]


def _csv_records(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the line number and the cells of each row that is not blank."""
    delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
    reader = csv.DictReader(io.StringIO(content, newline=""), delimiter=delimiter, strict=True)
    try:
        headings = [name.strip().lower() for name in reader.fieldnames or () if name]
        if len(set(headings)) < len(headings):
            raise csv.Error("two columns have the same name")
        for record in reader:
            if None in record:  # where the reader puts surplus cells
                raise csv.Error("more cells than headings; put 1,200 in quotation marks")
            if any(record.values()):
                yield reader.line_num, record
    except csv.Error as error:
        raise DataError(f"{path}, line {reader.reader.line_num}: {error}") from error


def _json_records(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the line number and the object of each line. Numbers stay text, as in a CSV file."""
    for line, text in enumerate(content.split("\n"), start=1):
        if not text.strip():
            continue
        try:
            record = json.loads(text, parse_float=str, parse_int=str)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise DataError(f"{path}, line {line}: not a JSON object")
        yield line, record


def _parse_reply(record: dict[str, Any], answer_column: str, path: Path, line: int) -> Reply:
    id, answer, system, data, equation, seed, score = (
        _cell_text(record.get(name))
        for name in ("id", answer_column, "system", "data", "equation", "seed", "score")
    )
    if not id:
        raise DataError(f"{path}, line {line}: the id is missing")
    if seed and not seed.isdecimal():
        raise DataError(f"{path}, line {line}: the seed {seed!r} is not a whole number")
    if score and not _is_from_0_to_1(score):
        raise DataError(f"{path}, line {line}: the score {score!r} is not a number from 0 to 1")
    confidence = float(score) if score else None
    return Reply(id, answer, system, data, equation, int(seed or 0), confidence, line)


def _cell_text(cell: Any) -> str:
    """Write a cell as text that UTF-8 can encode. The list [78, 62] gives "78; 62"."""
    if isinstance(cell, list):
        return "; ".join(map(_cell_text, cell))
    return "" if cell is None else str(cell).strip().encode(errors="replace").decode()


def _is_from_0_to_1(text: str) -> bool:
    try:
        return 0 <= float(text) <= 1
    except ValueError:
        return False

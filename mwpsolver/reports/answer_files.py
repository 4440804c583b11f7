"""Reading the file in which an outside system gives its answers."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.reports.cells import listing
from mwpsolver.support.errors import DataError

SUFFIXES = (".csv", ".tsv", ".jsonl")

_ANSWER_COLUMNS = ("prediction", "answer")  # beside a prediction, `answer` is the gold one
_OTHER_COLUMNS = ("id", "system", "data", "seed", "score", "equation")


class Reply(NamedTuple):
    """One line of the file. What it does not give is empty."""

    id: str
    answer: str
    system: str
    data: str
    equation: str
    seed: int
    score: float | None
    line: int


def read_replies(path: Path, notes: list[str]) -> list[Reply]:
    try:
        content = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DataError(f"{path} is not in UTF-8; save it in that encoding") from None
    reader = _json_records if path.suffix.lower() == ".jsonl" else _csv_records
    records = [
        (line, {heading.strip().lower(): cell for heading, cell in record.items()})
        for line, record in reader(path, content)
    ]
    if not records:
        raise DataError(f"{path} has no answers")
    headings = list(dict.fromkeys(heading for _, record in records for heading in record))
    column = next((name for name in _ANSWER_COLUMNS if name in headings), None)
    if "id" not in headings or column is None:
        raise DataError(f"{path} needs the columns id and answer, and has {listing(headings)}")
    if unused := [name for name in headings if name and name not in (column, *_OTHER_COLUMNS)]:
        notes.append(f"{path}: the answers are in {column}; not used: {listing(unused)}.")
    return [_reply(record, column, path, line) for line, record in records]


def _csv_records(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
    delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
    reader = csv.DictReader(io.StringIO(content, newline=""), delimiter=delimiter, strict=True)
    try:
        headings = [name.strip().lower() for name in reader.fieldnames or () if name]
        if len(set(headings)) < len(headings):
            raise csv.Error("two columns have the same name")
        for record in reader:
            if None in record:
                raise csv.Error("more cells than headings; put 1,200 in quotation marks")
            if any(record.values()):
                yield reader.line_num, record
    except csv.Error as error:
        raise DataError(f"{path}, line {reader.reader.line_num}: {error}") from error


def _json_records(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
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


def _reply(record: dict[str, Any], answer_column: str, path: Path, line: int) -> Reply:
    id, answer, system, data, equation, seed, score = (
        _text(record.get(name))
        for name in ("id", answer_column, "system", "data", "equation", "seed", "score")
    )
    if not id:
        raise DataError(f"{path}, line {line}: the id is missing")
    if seed and not seed.isdecimal():
        raise DataError(f"{path}, line {line}: the seed {seed!r} is not a whole number")
    if score and not _is_share(score):
        raise DataError(f"{path}, line {line}: the score {score!r} is not a number from 0 to 1")
    confidence = float(score) if score else None
    return Reply(id, answer, system, data, equation, int(seed or 0), confidence, line)


def _text(cell: Any) -> str:
    if isinstance(cell, list):
        return "; ".join(map(_text, cell))
    return "" if cell is None else str(cell).strip().encode(errors="replace").decode()


def _is_share(text: str) -> bool:
    try:
        return 0 <= float(text) <= 1
    except ValueError:
        return False

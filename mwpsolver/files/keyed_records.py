"""Reading what an outside system has written about problems, with a problem's id in each record."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mwpsolver.files.columns import Columns
from mwpsolver.files.table_records import find_delimiter
from mwpsolver.support import limits
from mwpsolver.support.errors import DataError

SUFFIXES = (".csv", ".tsv", ".jsonl")


def read_keyed_records(path: Path) -> list[tuple[int, dict[str, Any]]]:
    """Read each record of a UTF-8 file with its line number, or raise `DataError`.

    Headings are put in lower case. Each record has an `id`, which is text.
    """
    if path.suffix.lower() not in SUFFIXES:
        raise DataError(f"{path} must be a .csv, .tsv or .jsonl file")
    try:
        content = path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError:
        raise DataError(f"{path} is not in UTF-8; save it in that encoding") from None
    read_records = _json_records if path.suffix.lower() == ".jsonl" else _csv_records
    records = [
        (line, {heading.strip().lower(): cell for heading, cell in record.items()})
        for line, record in read_records(path, content)
    ]
    headings = dict.fromkeys(heading for _, record in records for heading in record)
    if records and "id" not in headings:
        raise DataError(f"{path} needs a column id, and has {', '.join(headings)}")
    for line, record in records:
        record["id"] = cell_text(record.get("id"))
        if not record["id"]:
            raise DataError(f"{path}, line {line}: the id is missing")
    return records


def _csv_records(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the line number and the cells of each row that is not blank."""
    found = find_delimiter(content.splitlines()[:1] or [""], Columns(), least_columns=0)
    delimiter = "\t" if path.suffix.lower() == ".tsv" else found
    assert delimiter  # there is one when no column is required
    csv.field_size_limit(max(limits.FILE_BYTES, csv.field_size_limit()))  # thinking can be long
    reader = csv.DictReader(io.StringIO(content, newline=""), delimiter=delimiter, strict=True)
    try:
        headings = [name.strip().lower() for name in reader.fieldnames or () if name]
        if len(set(headings)) < len(headings):
            raise csv.Error("two columns have the same name")
        for record in reader:
            if None in record:  # where the reader puts surplus cells
                raise csv.Error("more cells than headings; put 1,200 in quotation marks")
            for cell in record.values() if delimiter == ";" else ():
                if re.search(r"\d,\d", cell or ""):
                    raise csv.Error(f"{cell!r} may have a decimal comma; write 1.5 and 1200")
            if any(map(cell_text, record.values())):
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


def cell_text(cell: Any) -> str:
    """Write a cell as text that UTF-8 can encode. The list [78, 62] gives "78; 62"."""
    if isinstance(cell, list):
        return "; ".join(map(cell_text, cell))
    return "" if cell is None else str(cell).strip().encode(errors="replace").decode()

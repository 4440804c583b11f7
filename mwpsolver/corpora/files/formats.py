"""Telling a file's format from its content."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from mwpsolver import limits
from mwpsolver.corpora.files.decoding import encoding_of
from mwpsolver.corpora.files.fields import TEXT_NAMES, field_name
from mwpsolver.corpora.files.json_records import json_records
from mwpsolver.corpora.files.records import BrokenFile, ReadOptions, Record, no_header, too_large
from mwpsolver.corpora.files.table_records import (
    HEADER_SEARCH_ROWS,
    csv_records,
    find_delimiter,
    workbook_records,
)
from mwpsolver.errors import DataError


def read_records(path: Path, options: ReadOptions, plain_text: bool = False) -> Iterator[Record]:
    """With `plain_text`, a text file without a header has a problem a line."""
    try:
        yield from _records(path, options, plain_text)
    except BrokenFile as error:
        raise DataError(f"{path}, {error}") from error
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror}") from error


def _records(path: Path, options: ReadOptions, plain_text: bool) -> Iterator[Record]:
    if not path.is_file():
        raise DataError(f"no such file: {path}")
    if path.stat().st_size > limits.FILE_BYTES:
        raise too_large(path)
    with path.open("rb") as file:
        magic = file.read(4)
    if magic == b"PK\x03\x04":
        yield from workbook_records(path, options.sheet)
    elif magic == b"\xd0\xcf\x11\xe0":
        raise DataError(f"{path} is an old or encrypted Excel file; save it as .xlsx or .csv")
    else:
        with path.open(encoding=encoding_of(path, options.encoding), newline="") as text:
            yield from _text_file(path, (line.lstrip("\ufeff") for line in text), plain_text)


def _text_file(path: Path, lines: Iterator[str], plain_text: bool) -> Iterator[Record]:
    head = list(islice(lines, HEADER_SEARCH_ROWS))
    start, lines = "".join(head).lstrip(), chain(head, lines)
    if not start:
        raise DataError(f"{path} is empty")
    if "\0" in start:
        raise DataError(f"{path} is not a text file")
    if re.match(r'\[\s*[{"\]]|\{\s*["}]', start) or path.suffix.lower() in (".json", ".jsonl"):
        return json_records(head, lines)
    is_plain = plain_text and path.suffix.lower() not in (".csv", ".tsv")
    if is_plain and field_name(head[0]) in TEXT_NAMES:  # one column: its commas are just commas
        return islice(_plain(lines), 1, None)
    if delimiter := find_delimiter(head, least_columns=2 if is_plain else 1):
        return csv_records(lines, delimiter)
    if is_plain:
        return _plain(lines)
    raise no_header(path)


def _plain(lines: Iterable[str]) -> Iterator[Record]:
    return (Record(at, {"text": line}) for at, line in enumerate(lines, 1) if line.strip())

"""Telling a file's format from its content, and opening it."""

import gzip
import logging
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import charset_normalizer

from mwpsolver.files.json_records import json_records
from mwpsolver.files.records import BrokenFile, ReadOptions, Record, too_large
from mwpsolver.files.table_records import (
    HEADER_SEARCH_ROWS,
    csv_records,
    find_delimiter,
    no_csv_header,
)
from mwpsolver.files.text_records import line_records, text_records
from mwpsolver.files.workbook_records import workbook_records
from mwpsolver.files.xml_records import xml_records
from mwpsolver.support import limits
from mwpsolver.support.errors import DataError

log = logging.getLogger(__name__)

SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".txt", ".xlsx", ".xml", ".parquet", ".gz")

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "gb18030"]
_UTF8_READ_AS_CP1252 = re.compile("[ÃÂ][\xa0-\xbf—]|â[€ˆ]|ï»¿")
_ENCODING_ADVICE = "Save it as UTF-8, or name the encoding (data.encoding= or --encoding)."
_SAMPLE_RECORDS = 1000
_BLOCK = 1 << 18


class OpenFile(NamedTuple):
    headings: list[str]
    sample: list[Record]
    """The first records, which the headings are taken from."""
    records: Iterator[Record]


def open_file(path: Path, options: ReadOptions, needs_labels: bool) -> OpenFile:
    """Where no labels are needed, the file may also be plain text."""
    records = _Reader(path, options, allows_plain_text=not needs_labels).records()
    sample = list(islice(records, _SAMPLE_RECORDS))
    headings = list(dict.fromkeys(heading for record in sample for heading in record.cells))
    if headings:
        options.columns.check(path, headings, needs_labels)
    return OpenFile(headings, sample, chain(sample, records))


class _Reader(NamedTuple):
    path: Path
    options: ReadOptions
    allows_plain_text: bool

    def records(self) -> Iterator[Record]:
        if not self.path.is_file():
            raise DataError(f"no such file: {self.path}")
        if self.path.stat().st_size > limits.FILE_BYTES:
            raise too_large(self.path)
        try:
            if _magic(self.path).startswith(b"\x1f\x8b"):
                with TemporaryDirectory() as folder:
                    yield from self._unpacked_records(self._unpack(Path(folder)))
            else:
                yield from self._unpacked_records(self.path)
        except BrokenFile as error:
            raise DataError(f"{self.path}, {error}") from error
        except OSError as error:
            raise DataError(f"cannot read {self.path}: {error.strerror or error}") from error

    def _unpack(self, folder: Path) -> Path:
        unpacked = folder / f"unpacked{Path(self.path.stem).suffix}"
        try:
            with gzip.open(self.path) as source, unpacked.open("wb") as target:
                while block := source.read(_BLOCK):
                    target.write(block)
                    if target.tell() > limits.FILE_BYTES:
                        raise too_large(self.path)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise DataError(f"{self.path} is a damaged gzip file: {error}") from error
        return unpacked

    def _unpacked_records(self, file: Path) -> Iterator[Record]:
        magic = _magic(file)
        is_workbook = magic == b"PK\x03\x04"
        if self.options.sheet is not None and not is_workbook:  # others of its folder may be
            log.warning("warning: the sheet has no effect on %s, which is no workbook", self.path)
        if is_workbook:
            self._refuse_layout()
            yield from workbook_records(file, self.path, self.options)
        elif magic == b"\xd0\xcf\x11\xe0":
            raise DataError(
                f"{self.path} is an old or encrypted Excel file; save it as .xlsx or .csv"
            )
        elif magic == b"PAR1":
            self._refuse_layout()
            yield from self._parquet_records(file)
        else:
            encoding = self.options.encoding or self._encoding(file)
            try:
                with file.open(encoding=encoding, newline="") as text:
                    lines = (line.lstrip("\ufeff") for line in text)
                    yield from self._text_records(lines, file.suffix.lower())
            except UnicodeError as error:
                raise DataError(f"{self.path} is not {encoding}. {_ENCODING_ADVICE}") from error

    def _encoding(self, file: Path) -> str:
        # UTF-8 is checked in blocks, since charset_normalizer holds the whole file in memory.
        with suppress(UnicodeError), file.open(encoding="utf-8") as text:
            if not any("\0" in block for block in iter(lambda: text.read(_BLOCK), "")):
                return "utf-8"
        match = charset_normalizer.from_path(file, cp_isolation=_ENCODINGS).best()
        if match is None:
            raise DataError(f"{self.path} has an unknown encoding. {_ENCODING_ADVICE}")
        if _UTF8_READ_AS_CP1252.search(str(match)):
            raise DataError(f"{self.path}: UTF-8 is mixed with another encoding. Save it as UTF-8.")
        return match.encoding

    def _parquet_records(self, file: Path) -> Iterator[Record]:
        import pyarrow.parquet

        try:
            with pyarrow.parquet.ParquetFile(file) as table:
                groups = map(table.metadata.row_group, range(table.num_row_groups))
                if sum(group.total_byte_size for group in groups) > limits.FILE_BYTES:
                    raise too_large(self.path)
                batches = table.iter_batches(_SAMPLE_RECORDS)
                rows = (row for batch in batches for row in batch.to_pylist())
                for number, row in enumerate(rows, 1):
                    yield Record(number, {name: _without_nan(cell) for name, cell in row.items()})
        except pyarrow.ArrowException as error:
            raise DataError(f"{self.path} is not a readable Parquet file: {error}") from error

    def _text_records(self, lines: Iterator[str], suffix: str) -> Iterator[Record]:
        head, columns = list(islice(lines, HEADER_SEARCH_ROWS)), self.options.columns
        start, lines = "".join(head).lstrip(), chain(head, lines)
        if not start:
            raise DataError(f"{self.path} is empty")
        if "\0" in start:
            raise DataError(f"{self.path} is not a text file")
        is_json = re.match(r'\[\s*[{"\]]|\{\s*["}]', start) or suffix in (".json", ".jsonl")
        is_xml = start.startswith("<?xml") or suffix == ".xml"
        may_be_plain = self.allows_plain_text and suffix not in (".csv", ".tsv")
        if may_be_plain and not (is_json or is_xml or columns.chosen):
            if columns.holds_text(head[0]):  # one column: its commas are just commas
                return islice(line_records(lines), 1, None)
            if not find_delimiter(head, columns, least_columns=2):
                return text_records(lines, self.options.layout)
        self._refuse_layout()
        if is_json:
            return json_records(head, lines, columns)
        if is_xml:
            return xml_records(lines, self.path, columns)
        if delimiter := find_delimiter(head, columns):
            return csv_records(lines, delimiter, columns)
        raise no_csv_header(self.path, head)

    def _refuse_layout(self) -> None:
        if self.options.layout:
            raise DataError(f"--layout has no meaning for {self.path}, which is not plain text")


def _magic(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(4)


def _without_nan(cell: object) -> object:
    return None if isinstance(cell, float) and math.isnan(cell) else cell

"""Open a user's file: unpack it, detect its format and encoding, and pick the reader for it."""

import gzip
import logging
import re
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mwpsolver.files.encodings import ENCODING_ADVICE, find_encoding
from mwpsolver.files.json_records import json_records
from mwpsolver.files.parquet_records import parquet_records
from mwpsolver.files.plain_text_records import line_records, plain_text_records
from mwpsolver.files.records import BrokenFile, ReadOptions, Record, check_size
from mwpsolver.files.table_records import HEADER_SEARCH_ROWS, csv_records, find_delimiter
from mwpsolver.files.workbook_records import workbook_records
from mwpsolver.files.xml_records import xml_records
from mwpsolver.support.errors import DataError

log = logging.getLogger(__name__)

SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".txt", ".xlsx", ".xml", ".parquet", ".gz")
# The first bytes of the binary formats.
_GZIP, _XLSX, _XLS, _PARQUET = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_JSON_START = re.compile(r'\[\s*[{"\]]|\{\s*["}]')  # `[{` or `{"`, but not `[1] Tom has`
_SAMPLE_RECORDS = 1000
_BLOCK_SIZE = 1 << 18


class OpenFile(NamedTuple):
    """A file whose first records have been read, and whose others are read on demand.

    Args:
        headings: Every heading that occurs in the sample, in order.
        sample: The first records, up to a thousand.
        records: All the records, starting with those of the sample.
    """

    headings: list[str]
    sample: list[Record]
    records: Iterator[Record]


def open_file(path: Path, options: ReadOptions, needs_labels: bool) -> OpenFile:
    """Open a file of any supported format, and check that it has the columns that are needed.

    Args:
        path: The file, which may be gzipped. Its format is detected mainly from its content.
        options: The user's choices of encoding, columns and so on.
        needs_labels: Whether it must have answers or equations. If not, it may be plain text.
    """
    records = _Reader(path, options, allows_plain_text=not needs_labels).records()
    sample = list(islice(records, _SAMPLE_RECORDS))
    headings = list(dict.fromkeys(heading for record in sample for heading in record.cells))
    if headings:
        options.columns.check(path, headings, needs_labels)
    return OpenFile(headings, sample, chain(sample, records))


class _Reader(NamedTuple):
    """The reader of one file. Messages name `path`; methods read `file`, its unpacked content."""

    path: Path
    options: ReadOptions
    allows_plain_text: bool

    def records(self) -> Iterator[Record]:
        """Yield the file's records. Whatever stops the reading is raised as `DataError`."""
        if not self.path.is_file():
            raise DataError(f"no such file: {self.path}")
        check_size(self.path, self.path.stat().st_size)
        try:
            if _first_bytes(self.path).startswith(_GZIP):
                with TemporaryDirectory() as folder:
                    yield from self._records_by_format(self._unpack_into(Path(folder)))
            else:
                yield from self._records_by_format(self.path)
        except BrokenFile as error:
            raise DataError(f"{self.path}, {error}") from error
        except OSError as error:
            raise DataError(f"cannot read {self.path}: {error.strerror or error}") from error

    def _unpack_into(self, folder: Path) -> Path:
        unpacked = folder / f"unpacked{Path(self.path.stem).suffix}"
        try:
            with gzip.open(self.path) as source, unpacked.open("wb") as target:
                while block := source.read(_BLOCK_SIZE):
                    target.write(block)
                    check_size(self.path, target.tell())
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise DataError(f"{self.path} is a damaged gzip file: {error}") from error
        return unpacked

    def _records_by_format(self, file: Path) -> Iterator[Record]:
        """Read a binary format that the first bytes reveal, or else decode the file as text."""
        start = _first_bytes(file)
        # This is only a warning, since other files of the same folder may be workbooks.
        if self.options.sheet is not None and start != _XLSX:
            log.warning("warning: the sheet has no effect on %s, which is no workbook", self.path)
        if start == _XLSX:
            self._refuse_layout_option()
            yield from workbook_records(file, self.path, self.options)
        elif start == _XLS:
            advice = "save it as .xlsx or .csv"
            raise DataError(f"{self.path} is an old or encrypted Excel file; {advice}")
        elif start == _PARQUET:
            self._refuse_layout_option()
            yield from parquet_records(file, self.path, self.options)
        else:
            encoding = self.options.encoding or find_encoding(file, self.path)
            try:
                with file.open(encoding=encoding, newline="") as text:
                    lines = (line.lstrip("\ufeff") for line in text)
                    yield from self._records_of_lines(lines, file.suffix.lower())
            except UnicodeError as error:
                raise DataError(f"{self.path} is not {encoding}. {ENCODING_ADVICE}") from error

    def _records_of_lines(self, lines: Iterator[str], suffix: str) -> Iterator[Record]:
        """Read plain text, JSON, XML or CSV, whichever the first lines and the suffix suggest."""
        head, columns = list(islice(lines, HEADER_SEARCH_ROWS)), self.options.columns
        start, lines = "".join(head).lstrip(), chain(head, lines)
        if not start:
            raise DataError(f"{self.path} is empty")
        if "\0" in start:
            raise DataError(f"{self.path} is not a text file")
        is_json = _JSON_START.match(start) or suffix in (".json", ".jsonl")
        is_xml = start.startswith("<?xml") or suffix == ".xml"
        may_be_plain = self.allows_plain_text and suffix not in (".csv", ".tsv")
        if may_be_plain and not (is_json or is_xml or columns.chosen):
            if columns.holds_text(head[0]):  # a table of one column, whose commas separate nothing
                return islice(line_records(lines), 1, None)
            if not find_delimiter(head, columns, least_columns=2):
                return plain_text_records(lines, self.options.layout)
        self._refuse_layout_option()
        if is_json:
            return json_records(head, lines, columns)
        if is_xml:
            return xml_records(lines, self.path, columns)
        return csv_records(head, lines, self.path, columns)

    def _refuse_layout_option(self) -> None:
        if self.options.layout:
            raise DataError(f"--layout has no meaning for {self.path}, which is not plain text")


def _first_bytes(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(4)

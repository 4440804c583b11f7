"""Read records from a Parquet file, whose text may be stored as strings or as bytes."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mwpsolver.files.encodings import ENCODING_ADVICE
from mwpsolver.files.records import ReadOptions, Record, check_size
from mwpsolver.support.errors import DataError

_BATCH_ROWS = 1000


def parquet_records(file: Path, path: Path, options: ReadOptions) -> Iterator[Record]:
    """Yield a record for each row of a Parquet file.

    Args:
        file: The file to read, which may be an unpacked copy.
        path: The name that the user gave, for messages.
        options: The user's choices of columns, and of the encoding of binary ones.
    """
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(file) as table:
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            check_size(path, sum(group.total_byte_size for group in groups))
            rows = (row for batch in table.iter_batches(_BATCH_ROWS) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield _record(number, row, options)
    except (pyarrow.ArrowException, UnicodeError) as error:
        raise DataError(f"{path} is not a readable Parquet file: {error}") from error


def _record(number: int, row: dict[str, Any], options: ReadOptions) -> Record:
    """Decode a row. Bytes that are no text, such as a picture's, are a fault only in a field."""
    cells, encoding = dict(row), options.encoding or "utf-8"
    for heading, cell in row.items():
        try:
            cells[heading] = _plain(cell, encoding)
        except UnicodeError:
            if options.columns.is_known(heading):
                cause = f"the column {heading!r} is not {encoding}. {ENCODING_ADVICE}"
                return Record(number, dict.fromkeys(row), cause)
    return Record(number, cells)


def _plain(cell: Any, encoding: str) -> Any:
    """Turn bytes into text and NaN into None, also within lists, structs and maps."""
    if isinstance(cell, bytes):
        return cell.decode(encoding).rstrip("\0")  # a column of fixed width is padded
    if isinstance(cell, dict):
        return {key: _plain(inner, encoding) for key, inner in cell.items()}
    if isinstance(cell, list):
        if cell and isinstance(cell[0], tuple):  # the pairs of a map
            return {_plain(key, encoding): _plain(inner, encoding) for key, inner in cell}
        return [_plain(inner, encoding) for inner in cell]
    return None if isinstance(cell, float) and math.isnan(cell) else cell

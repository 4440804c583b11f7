"""Read records from a JSON array, JSON Lines, concatenated objects, or what pandas writes."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from mwpsolver.files.columns import PART_NAMES, Columns
from mwpsolver.files.records import BrokenFile, JsonNumber, Record

_JSON = json.JSONDecoder(
    parse_float=JsonNumber,
    parse_int=JsonNumber,
    parse_constant=lambda name: None if name == "NaN" else name,
    strict=False,
)
_BETWEEN_VALUES = re.compile(r"[\s,\[\]\ufeff]*")  # white space, and an array's `[`, `,` and `]`


def json_records(head: list[str], lines: Iterable[str], columns: Columns) -> Iterator[Record]:
    """Yield a record for each problem of a JSON file.

    Args:
        head: The file's first lines. If at least half of them are whole objects, it is JSON Lines.
        lines: All its lines, including those of `head`.
        columns: Which keys hold which fields.
    """
    filled = [line.strip() for line in head if line.strip()]
    whole_objects = sum(line.startswith("{") and line.endswith("}") for line in filled)
    if filled[0].startswith("{") and 2 * whole_objects >= len(filled):  # JSON Lines
        for number, line in enumerate(lines, 1):
            yield from _decode_records(line.rstrip(), number, columns)
    else:
        text = "".join(lines).replace("\r\n", "\n").replace("\r", "\n")
        yield from _decode_records(text, 1, columns)


def _decode_records(text: str, line: int, columns: Columns) -> Iterator[Record]:
    """Decode the values in `text` one at a time, counting lines from `line` for their records."""
    start, end = 0, 0
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = _JSON.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            message = f"not valid JSON: {getattr(error, 'msg', 'nested too deeply')}"
            if "\n" not in text and not text.lstrip().startswith("["):
                yield Record(line, {}, message)
                return
            # Where the next record starts is unknown, so skipping would lose an unknown number.
            raise BrokenFile(getattr(error, "lineno", line), message) from error
        rows = _split_into_rows(value, columns) if isinstance(value, dict) else [value]
        yield from (_as_record(line, row) for row in rows)
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        raise BrokenFile(line, "the JSON array is not closed; is the file cut off?")


def _split_into_rows(table: dict[str, Any], columns: Columns) -> list[Any]:
    """Split an object that holds a whole table into its rows. Any other object is one row.

    A table may be `{"columns": [...], "data": [...]}`, a mapping of rows or a mapping of columns,
    which pandas calls "split", "index" and "columns". It may also be `{"data": [rows]}`,
    `{"train": [rows], "test": [rows]}`, or a list of cells for each column.
    """
    values = list(table.values())
    if not values or any(isinstance(table[key], str) for key in table if columns.holds_text(key)):
        return [table]
    if _is_list_of(table.get("columns"), str) and _is_list_of(table.get("data"), list):
        return [dict(zip(table["columns"], row, strict=False)) for row in table["data"]]
    if _is_list_of(values, dict):
        if all(any(map(columns.holds_text, row)) or key.isdecimal() for key, row in table.items()):
            return values  # pandas' "index"
        keys = dict.fromkeys(key for column in values for key in column)  # pandas' "columns"
        return [{name: column.get(key) for name, column in table.items()} for key in keys]
    lists = {key: rows for key, rows in table.items() if _is_list_of(rows, dict)}
    if lists and all(key.lower() in PART_NAMES for key in lists):  # {"train": [...], ...}
        return [row | {"split": key} for key, rows in lists.items() for row in rows]
    if len(lists) == 1:  # {"data": [...]}
        return next(iter(lists.values()))
    if _is_list_of(values, list) and len(set(map(len, values))) == 1:  # a list for each column
        return [dict(zip(table, row, strict=True)) for row in zip(*values, strict=True)]
    return [table]


def _is_list_of(values: Any, kind: type) -> bool:
    is_filled_list = isinstance(values, list) and bool(values)
    return is_filled_list and all(isinstance(value, kind) for value in values)


def _as_record(line: int, value: Any) -> Record:
    """Make a record of an object or a problem's text. Any other value gives one with an error."""
    if isinstance(value, dict):
        return Record(line, value)
    if isinstance(value, str) and not isinstance(value, JsonNumber):
        return Record(line, {"text": value})
    return Record(line, {}, "not a JSON object")

"""Records from a JSON array, JSON Lines, JSON objects one after another, or pandas' JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from mwpsolver.files.columns import PARTS, Columns
from mwpsolver.files.records import BrokenFile, JsonNumber, Record

_JSON = json.JSONDecoder(
    parse_float=JsonNumber,
    parse_int=JsonNumber,
    parse_constant=lambda name: None if name == "NaN" else name,
    strict=False,
)
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]\ufeff]*")


def json_records(head: list[str], lines: Iterable[str], columns: Columns) -> Iterator[Record]:
    filled = [line.strip() for line in head if line.strip()]
    whole_objects = sum(line.startswith("{") and line.endswith("}") for line in filled)
    if filled[0].startswith("{") and 2 * whole_objects >= len(filled):  # JSON Lines
        for number, line in enumerate(lines, 1):
            yield from _json_values(line.rstrip(), number, columns)
    else:
        text = "".join(lines).replace("\r\n", "\n").replace("\r", "\n")
        yield from _json_values(text, 1, columns)


def _json_values(text: str, line: int, columns: Columns) -> Iterator[Record]:
    """The values of an array, or those that follow one another."""
    start, end = 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = _JSON.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            message = f"not valid JSON: {getattr(error, 'msg', 'nested too deeply')}"
            if "\n" not in text and not text.lstrip().startswith("["):
                yield Record(line, {}, message)
                return
            # Where the next record starts is unknown, so skipping would lose an unknown number.
            raise BrokenFile(getattr(error, "lineno", line), message) from error
        rows = _rows_in(value, columns) if isinstance(value, dict) else [value]
        yield from (_json_record(line, row) for row in rows)
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        raise BrokenFile(line, "the JSON array is not closed; is the file cut off?")


def _rows_in(table: dict[str, Any], columns: Columns) -> list[Any]:
    """The problems of an object that holds many, or else the object itself."""
    values = list(table.values())
    if not values or any(isinstance(table[key], str) for key in table if columns.holds_text(key)):
        return [table]
    if _all(table.get("columns"), str) and _all(table.get("data"), list):  # pandas' "split"
        return [dict(zip(table["columns"], row, strict=False)) for row in table["data"]]
    if _all(values, dict):
        if all(any(map(columns.holds_text, row)) or key.isdecimal() for key, row in table.items()):
            return values  # pandas' "index"
        keys = dict.fromkeys(key for column in values for key in column)  # pandas' "columns"
        return [{name: column.get(key) for name, column in table.items()} for key in keys]
    lists = {key: rows for key, rows in table.items() if _all(rows, dict)}
    if lists and all(key.lower() in PARTS for key in lists):
        return [row | {"split": key} for key, rows in lists.items() for row in rows]
    if len(lists) == 1:  # {"data": [...]}
        return next(iter(lists.values()))
    if _all(values, list) and len(set(map(len, values))) == 1:  # a list for each column
        return [dict(zip(table, row, strict=True)) for row in zip(*values, strict=True)]
    return [table]


def _all(values: Any, kind: type) -> bool:
    is_filled_list = isinstance(values, list) and bool(values)
    return is_filled_list and all(isinstance(value, kind) for value in values)


def _json_record(line: int, value: Any) -> Record:
    if isinstance(value, dict):
        return Record(line, value)
    if isinstance(value, str) and not isinstance(value, JsonNumber):
        return Record(line, {"text": value})
    return Record(line, {}, "not a JSON object")

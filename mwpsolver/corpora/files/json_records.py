"""Records from a JSON array, JSON Lines, or JSON objects one after another."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from mwpsolver.corpora.files.fields import TEXT_NAMES, field_name
from mwpsolver.corpora.files.records import BrokenFile, Record

# Numbers stay as written, so that none is rounded or too long to convert.
_JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]\ufeff]*")


def json_records(head: list[str], lines: Iterable[str]) -> Iterator[Record]:
    filled = [line.strip() for line in head if line.strip()]
    whole_objects = sum(line.startswith("{") and line.endswith("}") for line in filled)
    if filled[0].startswith("{") and 2 * whole_objects >= len(filled):  # JSON Lines
        for number, line in enumerate(lines, 1):
            yield from _json_values(line.rstrip(), number)
    else:
        text = "".join(lines).replace("\r\n", "\n").replace("\r", "\n")
        yield from _json_values(text, 1)


def _json_values(text: str, line: int) -> Iterator[Record]:
    """The values of an array, or those that follow one another."""
    at, end = 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        line, at = line + text.count("\n", at, gap.end()), gap.end()
        try:
            value, end = _JSON.raw_decode(text, at)
        except (json.JSONDecodeError, RecursionError) as error:
            message = f"not valid JSON: {getattr(error, 'msg', 'nested too deeply')}"
            if "\n" not in text and not text.lstrip().startswith("["):
                yield Record(line, {}, message)
                return
            # Where the next record starts is unknown, so skipping would lose an unknown number.
            raise BrokenFile(getattr(error, "lineno", line), message) from error
        yield from (_json_record(line, it) for it in _unwrapped(value))
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        raise BrokenFile(line, "the JSON array is not closed; is the file cut off?")


def _unwrapped(value: Any) -> list[Any]:
    """The problems inside `{"data": [...]}`, or else the value itself."""
    if isinstance(value, dict) and not any(field_name(key) in TEXT_NAMES for key in value):
        lists = [
            it for it in value.values() if it and isinstance(it, list) and isinstance(it[0], dict)
        ]
        if len(lists) == 1:
            return lists[0]
    return [value]


def _json_record(line: int, value: Any) -> Record:
    if isinstance(value, str):
        return Record(line, {"text": value})
    if not isinstance(value, dict):
        return Record(line, {}, "not a JSON object")
    return Record(line, {field_name(key): it for key, it in value.items()})

"""A record's text and id."""

import html
import re
import unicodedata
from typing import Any

from mwpsolver.files.columns import Columns, how_to_name
from mwpsolver.files.placeholders import is_masked, unmasked_text
from mwpsolver.files.records import Formula, ReadOptions, Record
from mwpsolver.support.errors import ProblemError

_TEXT_FIELDS = ("context", "text", "question")
_ROW_NUMBER = re.compile(
    r"(?:(?:question|problem|exercise|item|no)\W*)?[\w#().-]*\d[\w#().-]*", re.ASCII | re.IGNORECASE
)
_ENDS_OR_COUNTS = re.compile(r"[\d.,:?!。，：？！]")
# The digits of a terminal's colour code, or of HTML's &#39;, would be read as quantities.
_INVISIBLE = re.compile(r"[\u200b\ufeff\u00ad]|\x1b\[[\d;]*m")
_CHARACTER_CODE = re.compile(r"&(?:#\d{1,6}|#x[\da-fA-F]{1,5}|nbsp);")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.])\d+,\d{1,2}(?!,?\d)")


def id_of(record: Record, number: int, columns: Columns) -> str:
    given = columns.value(record.cells, "id")
    return check_characters(str(number if given is None else given))


def text_of(record: Record, options: ReadOptions) -> str:
    parts = text_parts(record, options.columns)
    if not parts:
        raise ProblemError(_why_no_text(record, options.columns))
    if record.delimiter == ",":
        _check_not_cut(record, list(parts)[-1])
    text = _tidy(" ".join(_without_repeats(list(parts.values()))))
    if options.decimal == "comma":
        text = with_decimal_points(text)
    elif record.delimiter == ";" and not options.decimal and (found := _DECIMAL_COMMA.search(text)):
        raise ProblemError(
            f"{found[0]!r} in the text is ambiguous: name the decimal mark, point or comma, with "
            "data.decimal= or --decimal"
        )
    text = unmasked_text(text, options.columns.value(record.cells, "numbers"))
    if is_masked(text):  # in Chinese, a mask may touch the words around it
        raise ProblemError("the text's numbers are masked; put spaces around the masks")
    return check_characters(text)


def text_parts(record: Record, columns: Columns) -> dict[str, str]:
    """The cells that make up the text, by heading and in order."""
    can_unmask = columns.value(record.cells, "numbers") is not None
    found: dict[str, str] = {}
    lost = set()
    for field in _TEXT_FIELDS:
        for heading in columns.filled(record.cells, field):
            content = _string(record.cells[heading])
            if is_masked(content) and not can_unmask:
                lost.add(field)
            elif not _is_row_number(content):
                found.setdefault(field, heading)
    parts = {field: _string(record.cells[heading]) for field, heading in found.items()}
    # Beside a masked cell, one without numbers is just the rest of that problem.
    has_digits = any(re.search(r"\d", part) for part in parts.values())
    if not found.keys() - {"context"} or (lost - found.keys() and not has_digits):
        return {}
    is_title = "text" in parts and not _ENDS_OR_COUNTS.search(parts["text"])
    if is_title and re.search(r"\d", parts.get("question", "")) and "text" not in columns.chosen:
        del parts["text"]
    if re.fullmatch("[A-Za-z/]+", parts.get("context", "")):  # a topic, or "None"
        del parts["context"]
    return {found[field]: part for field, part in parts.items()}


def _string(cell: Any) -> str:
    if isinstance(cell, list | dict):
        raise ProblemError("the text is not a string")
    if isinstance(cell, Formula) and cell.value is None:
        raise ProblemError(
            f"the text is the formula {cell.source}, whose value was not saved; "
            "open the workbook in a spreadsheet and save it again"
        )
    return str(cell).strip()


def _is_row_number(content: str) -> bool:
    return len(content) < 40 and bool(_ROW_NUMBER.fullmatch(content))


def _why_no_text(record: Record, columns: Columns) -> str:
    headings = (name for field in _TEXT_FIELDS for name in columns.filled(record.cells, field))
    cells = [record.cells[heading] for heading in headings]
    if any(is_masked(str(cell)) for cell in cells):
        return f"the text's numbers are masked; name their column with {how_to_name('numbers')}"
    if cells and _is_row_number(str(cells[0]).strip()):
        return f"the text is missing, or just {str(cells[0])!r}; see {how_to_name('text')}"
    return "the text is missing"


def _check_not_cut(record: Record, heading: str) -> None:
    """An unquoted `1,200` moves the rest of the text into the next column."""
    following = record.cell_after(heading)[1]
    if record.cells[heading][-1].isdigit() and re.match(r"\d{3}\b.* .*[.?]\s*$", following):
        raise ProblemError("the text goes on in the next cell; put it in quotation marks")


def _without_repeats(parts: list[str]) -> list[str]:
    """Some files keep the whole text beside its parts."""
    kept: dict[str, str] = {}
    for part in parts:
        kept.setdefault(re.sub(r"[\W_]", "", part.lower()), part)
    return [
        part
        for letters, part in kept.items()
        if not any(letters != other and letters in other for other in kept)
    ]


def _tidy(text: str) -> str:
    """With single spaces, so that how a file wraps or pads its cells makes no difference.

    A line break between digits stays: 12 above 1/2 is not 12 1/2.
    """
    shown = _CHARACTER_CODE.sub(lambda code: html.unescape(code[0]), _INVISIBLE.sub("", text))
    lines = unicodedata.normalize("NFC", shown).splitlines()
    joined = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    return re.sub(r"(?<!\d)\n|\n(?!\d)", " ", joined)


def with_decimal_points(text: str) -> str:
    """1.234,5 as 1234.5"""
    ungrouped = re.sub(r"(?<=\d)\.(?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<=\d),(?=\d)", ".", ungrouped)


def check_characters(text: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise ProblemError("a character is not valid Unicode")
    return text

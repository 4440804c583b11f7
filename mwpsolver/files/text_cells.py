"""Read a record's text, which may be spread over several cells, and its id.

A record is one entry of a file, such as a CSV row, with its cells by heading. A mask is a
placeholder for a number, such as `number0`, whose value is in the record's `numbers` cell.
"""

import html
import re
import unicodedata
from typing import Any

from mwpsolver.files.columns import Columns, column_hint
from mwpsolver.files.notations.masked_numbers import is_masked, unmask_text
from mwpsolver.files.records import DECIMAL_ADVICE, Formula, ReadOptions, Record
from mwpsolver.problems.cleaning.characters import INVISIBLE
from mwpsolver.problems.cleaning.statement import statement_of
from mwpsolver.support.errors import ProblemError

_TEXT_FIELDS = ("context", "text", "question")
_ROW_NUMBER = re.compile(  # "12", "Q17" or "Problem 3"
    r"(?:(?:question|problem|exercise|item|no)\W*)?[\w#().-]*\d[\w#().-]*", re.ASCII | re.IGNORECASE
)
_DIGIT_OR_PUNCTUATION = re.compile(r"[\d.,:?!。，：？！]")
_CHARACTER_CODE = re.compile(r"&(?:#\d{1,6}|#x[\da-fA-F]{1,5}|nbsp);")
_EITHER_MARK = re.compile(r"(?<![\d,.])(?:\d+,\d{1,2}(?!,?\d)|[1-9]\d{0,2}(?:\.\d{3})+(?!\d))")
"""Matches "3,5" or "1.200", which depend on the decimal mark, but not "1,2,3"."""


def id_of(record: Record, number: int, columns: Columns) -> str:
    """Return the id in the record's id column, or else `number`, its position in the file."""
    given = columns.value(record.cells, "id")
    return check_characters(str(number if given is None else given))


def text_of(record: Record, options: ReadOptions) -> str:
    """Join a record's context, text and question into the problem's text, and clean it.

    Args:
        record: The record. `ProblemError` is raised if its text is missing, cut or ambiguous.
        options: The user's choices of columns and decimal mark.

    Returns:
        The text with single spaces, decimal points, and numbers in place of any masks.
    """
    parts = text_parts(record, options.columns)
    if not parts:
        raise ProblemError(_why_no_text(record, options.columns))
    if record.delimiter == ",":
        _check_text_not_cut(record, list(parts)[-1])
    text = _clean(" ".join(_without_repeats(list(parts.values()))))
    if options.decimal == "comma":
        text = with_decimal_points(text)
    elif record.delimiter == ";" and not options.decimal and (found := _EITHER_MARK.search(text)):
        raise ProblemError(f"{found[0]!r} in the text is ambiguous: {DECIMAL_ADVICE}")
    text = unmask_text(text, options.columns.value(record.cells, "numbers"))
    if is_masked(text):  # in Chinese, a mask may touch the words around it
        raise ProblemError("the text's numbers are masked; put spaces around the masks")
    return check_characters(text)


def text_parts(record: Record, columns: Columns) -> dict[str, str]:
    """Pick the cells of a record that make up its text: the context, the text and the question.

    Row numbers, titles, topics, and masked cells whose numbers are unknown are passed over.

    Args:
        record: The record to look in.
        columns: Which headings hold which fields.

    Returns:
        The cells by heading, in reading order. It is empty if the record has no usable text.
    """
    can_unmask = columns.value(record.cells, "numbers") is not None
    headings: dict[str, str] = {}
    masked_fields = set()
    for field in _TEXT_FIELDS:
        for heading in columns.find_filled(record.cells, field):
            content = _as_string(record.cells[heading])
            if is_masked(content) and not can_unmask:
                masked_fields.add(field)
            elif not _is_row_number(content):
                headings.setdefault(field, heading)
    parts = {field: _as_string(record.cells[heading]) for field, heading in headings.items()}
    # Beside a masked cell, one without numbers is just the rest of that problem.
    has_digits = any(re.search(r"\d", part) for part in parts.values())
    is_fragment = masked_fields - parts.keys() and not has_digits
    if is_fragment or ("text" not in parts and "question" not in parts):
        return {}
    is_title = "text" in parts and not _DIGIT_OR_PUNCTUATION.search(parts["text"])
    if is_title and re.search(r"\d", parts.get("question", "")) and "text" not in columns.chosen:
        del parts["text"]
    if re.fullmatch("[A-Za-z/]+", parts.get("context", "")):  # a topic, or "None"
        del parts["context"]
    return {headings[field]: part for field, part in parts.items()}


def _as_string(cell: Any) -> str:
    if isinstance(cell, list | dict):
        raise ProblemError("the text is not a string")
    if isinstance(cell, Formula) and cell.value is None:
        raise cell.unsaved_value_error("text")
    return str(cell).strip()


def _is_row_number(content: str) -> bool:
    return len(content) < 40 and bool(_ROW_NUMBER.fullmatch(content))


def _why_no_text(record: Record, columns: Columns) -> str:
    """Return the error message for a record in which `text_parts` finds nothing."""
    cells = []
    for field in _TEXT_FIELDS:
        cells += [record.cells[heading] for heading in columns.find_filled(record.cells, field)]
    if any(is_masked(str(cell)) for cell in cells):
        return f"the text's numbers are masked; name their column with {column_hint('numbers')}"
    if cells and _is_row_number(str(cells[0]).strip()):
        return f"the text is missing, or just {str(cells[0])!r}; see {column_hint('text')}"
    return "the text is missing"


def _check_text_not_cut(record: Record, heading: str) -> None:
    """Refuse a text that an unquoted comma has cut, as in `Of 1` and `200 hens, how many go?`."""
    following = record.cell_after(heading)[1]
    if record.cells[heading][-1].isdigit() and re.match(r"\d{3}\b.* .*[.?]\s*$", following):
        raise ProblemError("the text goes on in the next cell; put it in quotation marks")


def _without_repeats(parts: list[str]) -> list[str]:
    """Drop each part that another contains, since some files keep the whole beside its parts."""
    kept: dict[str, str] = {}
    for part in parts:
        kept.setdefault(re.sub(r"[\W_]", "", part.lower()), part)
    return [
        part
        for letters, part in kept.items()
        if not any(letters != other and letters in other for other in kept)
    ]


def _clean(text: str) -> str:
    """Drop invisible characters, decode HTML's character codes, and reduce white space to spaces.

    Line breaks stay where they change what is read: 12 above 1/2 is not 12 1/2, and "-6 shirts" on
    a line of its own is an item of a list.
    """
    shown = _CHARACTER_CODE.sub(lambda code: html.unescape(code[0]), INVISIBLE.sub("", text))
    lines = unicodedata.normalize("NFC", shown).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    joined = re.sub(r"(?<!\d)\n|\n(?!\d)", " ", text)
    return joined if joined == text or _as_read(joined) == _as_read(text) else text


def _as_read(text: str) -> str:
    return re.sub(" +", " ", statement_of(text).text.strip())


def with_decimal_points(text: str) -> str:
    """Rewrite the numbers of a text that has decimal commas: `1.234,5` gives `1234.5`."""
    ungrouped = re.sub(r"(?<=\d)\.(?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<=\d),(?=\d)", ".", ungrouped)


def check_characters(text: str) -> str:
    """Return the text, or raise `ProblemError` if it has a surrogate, which cannot be saved."""
    if re.search("[\ud800-\udfff]", text):
        raise ProblemError("a character is not valid Unicode")
    return text

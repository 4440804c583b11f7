"""Read a record's answer: a number, a calculation, a worked solution, or the letter of a choice.

A record is one entry of a file, such as a CSV row, with its cells by heading. A cell that a
spreadsheet has turned into a date or an error value is refused.
"""

import datetime
import re
from typing import Any

from mwpsolver.equations.parser import parse
from mwpsolver.equations.solver import solve, try_solve
from mwpsolver.equations.tree import Node
from mwpsolver.files.columns import Columns, column_hint
from mwpsolver.files.notations.checks import gives_answer, try_parse
from mwpsolver.files.notations.final_answers import final_answer
from mwpsolver.files.records import DECIMAL_ADVICE, Formula, JsonNumber, ReadOptions, Record
from mwpsolver.files.workbook_records import PercentFormula
from mwpsolver.problems.answers import Answer, Label, parse_answer
from mwpsolver.problems.times_of_day import read_time_of_day
from mwpsolver.support.errors import ProblemError

_CHOICE_LABEL = r"\(?([A-Ha-h]) ?[).:、．]\s*"  # "(A) ", "b ) " or "C. "
_ARITHMETIC = re.compile(r"(?:[xX]\s*=)?[-+*/×÷^−=\d.\s()\[\]%]+")  # "x=90-26", but also "3/4"
_OPERATION = re.compile(r"[\d)\]%]\s*[-+*×÷^−]")  # the "0-" of "90-26"; a slash does not count
_IN_BRACKETS = re.compile(r"[$£€¥]?\s*\([$£€¥]?\s*([\d.,]+)\s*\)")  # "($7.00)", an accountant's -7
_PAIR = re.compile(r"[(\[]-?[\d.]+(?:,-?(?!\d{3}\b)[\d.]+)+[)\]]")  # "(19,11)", but not "(1,200)"
_THOUSANDS_GAP = re.compile(r"(?<=\d)[ '’\u00a0\u202f](?=\d{3}(?![\d/]))")  # in "1 200" or "1'200"
_COMMA_DECIMAL = re.compile(r"\D*(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?\D*")  # "1.234,5 m"
_POINT_DECIMAL = re.compile(r"\D*(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?\D*")  # "1,234.5 m"

_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec"
    "|mär|mrz|mai|okt|dez|janv|févr|mars|avr|juin|juil|août|déc|ene|abr|ago|dic"
    "|gen|mag|giu|lug|set|ott|fev|out|mrt|mei)"
)
_DATE_WITH_MONTH = re.compile(
    rf"\d{{1,2}}[-./] ?{_MONTH}\.?(?:[-./ ] ?\d{{2,4}})?|{_MONTH}\.?[-./ ]\d{{1,4}}"  # 4-Mar, Mar-4
    r"|\d{1,2} (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?: \d{2,4})?"  # 4 Mar 2020
    r"|(?:\d{2,4}年)?\d{1,2}月\d{1,2}日|\d{4}年\d{1,2}月",  # 3月4日
    re.IGNORECASE,
)
_DAY, _YEAR, _TIME = r"(?:[0-2]?\d|3[01])", r"(?:19|20)\d\d", r"(?:[ T]\d\d?:[\d:.]+.{0,6})?"
_DATE_IN_DIGITS = re.compile(  # 3/4/2020 or 2020-03-04 00:00; the named groups are the year
    rf"(?:{_DAY}([-./]){_DAY}\1(?P<last>{_YEAR}|[23]\d)|(?P<first>{_YEAR})([-./]){_DAY}\4{_DAY})"
    + _TIME
)
_ERROR_VALUE = re.compile(r"#(?:[A-Z/0]+[!?]|N/A|#+)")  # such as #DIV/0!, #N/A or ####


def read_answer(
    record: Record, text: str, equation: Node | None, options: ReadOptions
) -> tuple[Answer, Node | None]:
    """Read the answer of a record, or raise `ProblemError` if it is faulty or ambiguous.

    Args:
        record: A record whose answer cell is filled.
        text: The problem's text.
        equation: The record's equation, if any. It decides whether `1,200` is 1200 or 1.2.
        options: The user's choices of columns and decimal mark.

    Returns:
        The answer, and its equation if the cell holds a calculation such as `90-26`.
    """
    cell = options.columns.value(record.cells, "answer")
    if isinstance(cell, Formula):
        if cell.value is None and cell.refers_to_cells:
            raise cell.unsaved_value_error("answer")
        if cell.value is None:
            values = solve(parse(cell.source.removeprefix("=")))
            is_percent = isinstance(cell, PercentFormula)
            return Answer(tuple(Label(value, is_percent=is_percent) for value in values)), None
        cell = cell.value
    while isinstance(cell, list) and len(cell) == 1 and isinstance(cell[0], list):
        cell = cell[0]
    if isinstance(cell, str | datetime.time) and (time := read_time_of_day(str(cell), text)):
        return time, None
    check_not_date_or_error(cell, "answer", text)
    choices = options.columns.value(record.cells, "choices")
    if choices is not None and not isinstance(cell, list):
        cell = _look_up_choice(final_answer(str(cell)), choices)
    if not isinstance(cell, str) or isinstance(cell, JsonNumber):
        return parse_answer(cell), None
    written = final_answer(cell).removeprefix("=")
    answer = _read_number(written, equation, record.delimiter, options.decimal)
    return answer, _as_calculation(written, answer)


def _look_up_choice(written: str, choices: Any) -> str:
    """Replace a letter by the choice that it names: `B` with `(A) 5 (B) 7` gives `7`.

    One digit that is at most the number of choices raises `ProblemError`, since it may be either a
    choice's position or the answer itself.
    """
    if isinstance(choices, dict) and isinstance(choices.get("text"), list):
        choices = choices["text"]
    if isinstance(choices, dict):
        by_letter = {letter.upper(): str(choice) for letter, choice in choices.items()}
    elif isinstance(choices, list):
        unlabelled = (re.sub(f"^{_CHOICE_LABEL}", "", str(choice)) for choice in choices)
        by_letter = dict(zip("ABCDEFGH", unlabelled, strict=False))
    else:  # "a ) 5 , b ) 7" is split into "", "a", "5", "b" and "7"
        pieces = re.split(rf"(?:^|[\s,;'\"]+){_CHOICE_LABEL}", str(choices).strip("[]'\""))
        by_letter = dict(zip(map(str.upper, pieces[1::2]), pieces[2::2], strict=True))
    if (letter := written.strip("(). ").upper()) in by_letter:
        return by_letter[letter].strip()
    if len(written) == 1 and written.isdecimal() and int(written) <= len(by_letter):
        raise ProblemError(
            f"the answer {written} may be the place of a choice; give its letter, or if it is the "
            f"value, leave the choices out with {column_hint('choices', '')}"
        )
    return re.sub(f"^{_CHOICE_LABEL}", "", written)


def _as_calculation(written: str, answer: Answer) -> Node | None:
    """Parse an answer such as `90-26` as an equation. A number or a fraction gives None."""
    if not (_ARITHMETIC.fullmatch(written) and _OPERATION.search(written)):
        return None
    equation = try_parse(written)
    return equation if gives_answer(equation, answer) else None


def _read_number(
    written: str, equation: Node | None, delimiter: str | None, decimal: str | None
) -> Answer:
    """Read a number whose sign or decimal mark may be in doubt, as in `(7)` or `1,200`.

    The user's `decimal` decides first, then the equation's solution, then the file's delimiter.
    """
    if _PAIR.fullmatch(written) and (decimal == "point" or (not decimal and delimiter != ";")):
        pair = parse_answer(written)
        if equation is None or gives_answer(equation, pair):
            return pair
    if bracketed := _IN_BRACKETS.fullmatch(written):
        for sign in ("", "-"):
            reading = _read_number(sign + bracketed[1], equation, delimiter, decimal)
            if gives_answer(equation, reading):
                return reading
        raise ProblemError(f"the answer {written!r} may be negative; write it without brackets")
    text = _THOUSANDS_GAP.sub("", written)
    if not _COMMA_DECIMAL.fullmatch(text) or decimal == "point" or not re.search(r"\d[.,]\d", text):
        return parse_answer(text)
    with_comma = parse_answer(text.replace(".", "").replace(",", "."))
    if decimal == "comma":
        return with_comma
    # "1,200" and "1.200" read both ways, and "3,5" may be two answers.
    reads_both_ways = _POINT_DECIMAL.fullmatch(text)
    with_point = parse_answer(text if reads_both_ways else text.replace(",", ";"))
    solution = try_solve(equation) if equation else ()
    for reading in (with_point, with_comma):
        if reading.matches(solution):
            return reading
    if reads_both_ways and delimiter != ";":
        return with_point
    if not reads_both_ways and (delimiter in (";", "\t") or len(solution) == 1):
        return with_comma
    advice = f"{DECIMAL_ADVICE}; write several answers as '3; 5'"
    raise ProblemError(f"the answer {written!r} is ambiguous: {advice}")


def check_answer_not_cut(record: Record, columns: Columns) -> None:
    """Raise `ProblemError` if a CSV comma may have cut the record's answer in two.

    An unquoted `1,550` leaves 1 as the answer, and moves 550 into the next column. Nothing is
    checked if the user has named the answer's column in `columns`.
    """
    if record.delimiter != "," or columns.chosen.get("answer"):
        return
    heading = columns.find_filled(record.cells, "answer")[0]
    written = record.cells[heading]
    next_heading, following = record.cell_after(heading)
    is_start = re.fullmatch(r"\s*[-$£€]*[1-9]\d{0,2}", written)  # "1" or "$12"
    is_rest = re.fullmatch(r"\d{3}(?:\.\d+)?", following)  # "550" or "550.25"
    if is_start and is_rest and not columns.is_known(next_heading):
        raise ProblemError(
            f"the answer {written} and the next cell may be one number, {written},{following}; put "
            f"that in quotation marks, or confirm the column with {column_hint('answer', heading)}"
        )


def check_not_date_or_error(cell: Any, field: str, text: str) -> None:
    """Raise `ProblemError` if a spreadsheet has spoilt a cell, as when `3/4` became `4-Mar`.

    Args:
        cell: The content to check.
        field: What the cell holds, `answer` or `equation`, for the message.
        text: The problem's text. If it mentions 2000, then `2000-12-10` is a subtraction.
    """
    written = str(cell).strip()
    if _ERROR_VALUE.fullmatch(written):
        raise ProblemError(f"the {field} is the spreadsheet's error {written}; type it as text")
    date = _DATE_IN_DIGITS.fullmatch(written)
    is_numeric_date = date and (date["last"] or date["first"]) not in text.replace(",", "")
    is_date_object = isinstance(cell, datetime.date | datetime.time | datetime.timedelta)
    if is_date_object or is_numeric_date or _DATE_WITH_MONTH.fullmatch(written):
        raise ProblemError(
            f"the spreadsheet made a date or time of the {field} ({written}); "
            "format that cell as text, and type it again"
        )

"""Cells that a spreadsheet has turned into something else."""

import datetime
import re
from typing import Any

from mwpsolver.support.errors import ProblemError

_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec"
    "|mär|mrz|mai|okt|dez|janv|févr|mars|avr|juin|juil|août|déc|ene|abr|ago|dic"
    "|gen|mag|giu|lug|set|ott|fev|out|mrt|mei)"
)
_WITH_MONTH = re.compile(
    rf"\d{{1,2}}[-./] ?{_MONTH}\.?(?:[-./ ] ?\d{{2,4}})?|{_MONTH}\.?[-./ ]\d{{1,4}}"
    r"|\d{1,2} (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?: \d{2,4})?"
    r"|(?:\d{2,4}年)?\d{1,2}月\d{1,2}日|\d{4}年\d{1,2}月",
    re.IGNORECASE,
)
_DAY, _YEAR, _TIME = r"(?:[0-2]?\d|3[01])", r"(?:19|20)\d\d", r"(?:[ T]\d\d?:[\d:.]+.{0,6})?"
_ALL_DIGITS = re.compile(
    rf"(?:{_DAY}([-./]){_DAY}\1(?P<last>{_YEAR}|[23]\d)|(?P<first>{_YEAR})([-./]){_DAY}\4{_DAY})"
    + _TIME
)
_ERROR_VALUE = re.compile(r"#(?:[A-Z/0]+[!?]|N/A|#+)")


def check_cell(cell: Any, field: str, text: str) -> None:
    """3/4 typed into a spreadsheet becomes the 4th of March. `text` is the problem's."""
    written = str(cell).strip()
    if _ERROR_VALUE.fullmatch(written):
        raise ProblemError(f"the {field} is the spreadsheet's error {written}; type it as text")
    digits = _ALL_DIGITS.fullmatch(written)
    # 2000-12-10 is a subtraction where the problem speaks of 2000.
    is_numeric_date = digits and (digits["last"] or digits["first"]) not in text.replace(",", "")
    is_typed_date = isinstance(cell, datetime.date | datetime.time | datetime.timedelta)
    if is_typed_date or is_numeric_date or _WITH_MONTH.fullmatch(written):
        raise ProblemError(
            f"the spreadsheet made a date or time of the {field} ({written}); "
            "format that cell as text, and type it again"
        )

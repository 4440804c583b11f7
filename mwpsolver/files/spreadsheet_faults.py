"""Detect cells that a spreadsheet has turned into a date or an error value."""

import datetime
import re
from typing import Any

from mwpsolver.support.errors import ProblemError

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

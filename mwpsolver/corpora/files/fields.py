"""The names under which files keep a problem's parts. Earlier names win."""

import re
from typing import Any

from mwpsolver.corpora.files.records import ReadOptions, Record
from mwpsolver.errors import ProblemError

# Processed files keep the real text beside a `text` whose numbers are masked.
TEXT_NAMES = (
    *("squestion", "originaltext", "text", "question", "problem", "wordproblem"),
    *("problemtext", "questiontext", "segmentedtext", "题目", "问题"),
)
EQUATION_NAMES = ("equation", "equations", "lequations", "formula", "expression", "方程", "算式")
ANSWER_NAMES = ("answer", "answers", "ans", "lsolutions", "solution", "solutions", "答案")
ID_NAMES = ("id", "iindex", "index")
SPLIT_NAMES = ("split",)
_LEAD_NAMES = ("body", "context")
_KNOWN = {*TEXT_NAMES, *EQUATION_NAMES, *ANSWER_NAMES, *ID_NAMES, *SPLIT_NAMES, *_LEAD_NAMES}


def field_name(written: str) -> str:
    return re.sub(r"[\W_]", "", written.lower())


def is_known(name: str) -> bool:
    return name in _KNOWN


def first_filled(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    for name in names:
        value = fields.get(name)
        if (value := value.strip() if isinstance(value, str) else value) not in (None, "", []):
            return value
    return None


def text_of(record: Record, options: ReadOptions) -> str:
    """With single spaces, so that how a file wraps or pads its cells makes no difference."""
    text = first_filled(record.fields, TEXT_NAMES)
    if text is None:
        raise ProblemError("the text is missing")
    if isinstance(text, list | dict):
        raise ProblemError("the text is not a string")
    lead, question = (first_filled(record.fields, it) for it in (_LEAD_NAMES, ("question",)))
    parts = [str(it) for it in (lead, text, question) if it is not None]
    # Some files keep the whole text beside its parts.
    distinct = dict.fromkeys(it for it in parts if it == str(text) or it not in str(text))
    whole = re.sub("[\u200b\ufeff\u00ad]", "", " ".join(" ".join(distinct).split()))
    if options.decimal == "comma":
        whole = with_decimal_points(whole)
    elif record.delimiter == ";" and options.decimal is None:
        whole = re.sub(r"(?<![\d,.])(\d+),(\d{1,2})(?!,?\d)", r"\1.\2", whole)
    return check_characters(whole)


def with_decimal_points(text: str) -> str:
    """1.234,5 as 1234.5"""
    ungrouped = re.sub(r"(?<=\d)\.(?=\d{3}(?!\d))", "", text)
    return re.sub(r"(?<=\d),(?=\d)", ".", ungrouped)


def check_characters(text: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise ProblemError("a character is not valid Unicode")
    return text

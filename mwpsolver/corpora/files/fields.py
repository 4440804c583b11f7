"""The names under which files keep a problem's parts. Earlier names win."""

import re
from typing import Any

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
_KNOWN = {*TEXT_NAMES, *EQUATION_NAMES, *ANSWER_NAMES, *ID_NAMES, *SPLIT_NAMES, "body"}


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


def text_of(fields: dict[str, Any]) -> str:
    """With single spaces, so that how a file wraps or pads its cells makes no difference."""
    text = first_filled(fields, TEXT_NAMES)
    if text is None:
        raise ProblemError("the text is missing")
    if isinstance(text, list | dict):
        raise ProblemError("the text is not a string")
    whole = " ".join(f"{first_filled(fields, ('body',)) or ''} {text}".split())
    return check_characters(re.sub("[\u200b\ufeff\u00ad]", "", whole))


def check_characters(text: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise ProblemError("a character is not valid Unicode")
    return text

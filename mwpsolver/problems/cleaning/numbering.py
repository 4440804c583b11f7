"""Finding a worksheet's numbering ("1.", "Q2:", "例1：") and notes of marks ("[3 marks]").

Their digits are not quantities of the problem.
"""

import re

from mwpsolver.problems.digits import blank

_HEADING_WORD = r"(?i:q|qn|question|problem|prob|exercise|ex|example|task|item|no)\.?"

# "Q2:" or "Problem 4.". Without a stop or a new sentence after it, "Problem 4" is part of the text.
_ENGLISH_HEADING = rf"""{_HEADING_WORD}[ ]?(?:\#|[Nn]o\.[ ]?)?\d{{1,4}}(?:\.\d{{1,2}}){{0,2}}[a-z]?
    (?:[ ]?[.:)](?!\d)|[ ][-–—]|(?=\*\*|\s+[A-Z(\u4e00-\u9fff]|[ ]*\n))
    | (?i:q|question|problem):"""

_CHINESE_INDEX = r"(?:\d{1,3}|[一二三四五六七八九十]{1,3})"

# "例1：" or "一、". But "五、六年级" are two grades, and "第3题有…" only mentions a question.
_CHINESE_HEADING = rf"""(?:第{_CHINESE_INDEX}题|(?:例题?|[习问]?题|题目|练习)[ ]?{_CHINESE_INDEX})
      (?:[.．、:：](?!\d)|\s)
    | 【例题?{_CHINESE_INDEX}】
    | (?:[一二三四五六七八九十]、(?![二三四五六七八九十])|[(（][一二三四五六七八九十][)）])"""
_CLASS_OR_GRADE = "[一二三四五六]?班|[二三四五六]年级"  # （3）班 and 3、四年级 are not numbering

_INDEX = r"\d{1,3}(?:\.\d{1,2}){0,2}[a-z]?"  # 7, 2.1 or 3a
_MULTIPLIES = (
    r"[-−\d]|[a-z]\b(?![ ][a-z]{2})|\((?![a-h]\)|[ivx]{1,4}\))|[ ]\(-?\d+\)[ ]?(?:[=?]|\Z)"
)
"""Matches what shows a "(3)" to be an operand, as in "(3)(x + 2)", "(3)x" and "(3)-2"."""
MARKS = r"[(\[（【]\s?\d{1,2}\s?(?:(?i:marks?|points?|pts?\.?)|分)\s?[)\]）】]"  # [3 marks]
_NUMBERING = re.compile(
    rf"""[\s*#]{{0,9}}(?:
        {_ENGLISH_HEADING} | {_CHINESE_HEADING} | {MARKS}
      | [(\[（](?:{_INDEX}|[a-h]|[ivx]{{1,4}})[)\]）]\.?(?!{_MULTIPLIES})  # (3), [b], (iv)
      | {_INDEX}(?:\.?[)）]|[.．、](?!\d))  # 12) or 1.
      | \d{{1,3}}(?:[ ][.)]|[ ]?[:：]|[ ][-–—](?![ ]?[a-z]|[ ]?\w+\())
        (?=[ ]?[^\W\d]{{2}}|[ ][AI][ ])  # 1: Tom or 1 - A, but not 9 - sqrt(4)
      | (?<=\#)\d{{1,3}}:?(?=[ ][A-Z\u4e00-\u9fff])  # the 6 of #6
      | (?:[a-h]|[ivx]{{1,4}})[.)](?=\s) | [A-H]\) | [①-⑳⑴-⒛]  # b. or B) or ①
    )\*{{0,2}}\s*(?=[^\s+*/×÷=^,，、)）])(?![-–−]\s|{_CLASS_OR_GRADE})""",
    re.VERBOSE,
)
"""Matches one piece of numbering, with any Markdown around it, unless an operator follows."""
_PART_NUMBER = re.compile(
    r"(?:(?<=[.?!:;。？．！；\n])|(?<=[.?!:;。？．！；]\s))[(（][1-9][)）](?=\s?[^\W\d])"
    r"|(?<=[.?!:。？．！]\n)[1-9][.)](?=[ ][A-Z])"
)
"""Matches "(2)" at the start of a sentence, or "2." at the start of a line."""


def start_of_problem(text: str) -> int:
    """Return the offset at which a problem starts, after any "1.", "(a)" or "[3 marks]"."""
    start = 0
    while numbering := _NUMBERING.match(text, start):
        start = numbering.end()
    return start


def without_part_numbers(text: str) -> str:
    """Blank out the "(1)" and "(2)" that number the questions within one problem."""
    return _PART_NUMBER.sub(blank, text)

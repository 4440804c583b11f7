"""What a worksheet puts around a problem: its label, and the marks that it is worth."""

import re

from mwpsolver.problems.languages.chinese import labels as chinese
from mwpsolver.problems.languages.english import labels as english
from mwpsolver.problems.numeral import blank

_INDEX = r"\d{1,3}(?:\.\d{1,2}){0,2}[a-z]?"
_MARKS = rf"[(\[（【]\s?\d{{1,2}}\s?(?:{english.MARKS}|{chinese.MARKS})\s?[)\]）】]"
_LABEL = re.compile(
    rf"""[\s*#]{{0,9}}(?:
        {english.LABEL} | {chinese.LABEL} | {_MARKS}
      | [(\[（](?:{_INDEX}|[a-h]|[ivx]{{1,4}})[)\]）]\.?(?!\d|\(\d)
      | {_INDEX}(?:\.?[)）]|[.．、](?!\d))
      | \d{{1,3}}(?:[ ][.)]|[ ]?[:：]|[ ][-–—])(?=[ ]?[^\W\d]{{2}}|[ ][AI][ ])
      | (?<=\#)\d{{1,3}}:?(?=[ ][A-Z\u4e00-\u9fff])
      | (?:[a-h]|[ivx]{{1,4}})[.)](?=\s) | [A-H]\) | [①-⑳⑴-⒛]
    )\*{{0,2}}\s*(?=[^\s+*/×÷=^,，、)）])(?![-–−]\s|{chinese.NO_LABEL_BEFORE})""",
    re.VERBOSE,
)
_CLOSING_MARKS = re.compile(rf"(?:(?<=[.?!。？．！])|(?<=[.?!。？．！]\s)){_MARKS}\s*\Z")
_PART_LABEL = re.compile(
    r"(?:(?<=[.?!:;。？．！；\n])|(?<=[.?!:;。？．！；]\s))[(（][1-9][)）](?=\s?[^\W\d])"
    r"|(?<=[.?!:。？．！]\n)[1-9][.)](?=[ ][A-Z])"
)


def statement_of(text: str) -> slice:
    """The problem itself, after any "1." or "Q2:" and before any "[3 marks]"."""
    start = 0
    while label := _LABEL.match(text, start):
        start = label.end()
    marks = _CLOSING_MARKS.search(text, start)
    return slice(start, marks.start() if marks else len(text))


def without_part_labels(text: str) -> str:
    """Blanks the "(1)" and "(2)" that start the questions of one problem."""
    return _PART_LABEL.sub(blank, text)

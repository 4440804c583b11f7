"""Finding what a worksheet prints after a question: marks, choices, blanks and instructions."""

import re

from mwpsolver.equations.unit_names import Unit, units_in
from mwpsolver.problems.cleaning.choices import start_of_choices
from mwpsolver.problems.cleaning.numbering import MARKS

_AFTER_SENTENCE = r"(?:(?<=[.?!。？．！\n])|(?<=[.?!][\"”')]))\s*+"
_LINE = r"(?:[_＿]{2,}|[.…-]{4,}|…{2,}|\[\s*\]|\(\s*\)|[□☐])"
_ANSWER_WORD = r"(?i:(?:your |final |my )?answer|ans|solution|working|work|equation)\b|A(?=:)|答案?"
_LINE_AND_UNIT = rf"[$£€]?\s*{_LINE}[^\d?\n]{{0,20}}"
_BLANK = re.compile(
    rf"""(?:{_AFTER_SENTENCE}(?:{_ANSWER_WORD})\.?\s*(?:[:：=]|(?={_LINE}))\s*(?:{_LINE_AND_UNIT})?
      | (?<=[?？])\s*+{_LINE_AND_UNIT}
      | (?<=[.!。\n])\s*+{_LINE}
    )\s*\Z""",
    re.VERBOSE,
)
"""Matches "Answer: ____ cm" or a line to write on, after the last sentence."""
_CLOSING_MARKS = re.compile(
    rf"(?:{_AFTER_SENTENCE}|(?<=__|\.\.)[a-z ]{{0,20}}(?=[(\[]))"
    rf"(?:{MARKS}|\[\d\d?\])\s*\Z"
    r"|(?i:[(\[](?:total(?: for question \d+)?(?: is|:)? )?\d\d? marks?[)\]])\s*\Z"
)
"""Matches "[3 marks]" or "[3]" after the last sentence, or after a blank."""

_FIRST_WORD = (
    "please|show|explain|justify|describe|check|circle|box|underline|label|tick|choose|select|pick"
    "|draw|write|use|make|put|give|enter|think|reason|let['’]?s|do not|don['’]t|no|be sure|remember"
    "|you (?:must|may)|just|only|thanks?|help|solve|how do you know"
)
_FURTHER_WORD = (
    rf"{_FIRST_WORD}|a|an|the|your|you|me|us|my|it|this|that|all|of|to|in|on|with|within|by|for|and"
    r"|or|then|is|how|why|know|got|found|get|solved|arrived|at|using|used|not|sure|here|below|final"
    r"|answers?|work(?:ings?)?|steps?|step-by-step|thinking|reasoning|method|strategy|solution"
    r"|problem|question|story|calculations?|equations?|number (?:sentence|line)|pictures?|diagram"
    r"|drawing|(?:bar|area) model|models?|tape|array|table|words|numbers|calculator|mental|maths?"
    r"|correct|right|best|option|choice|letter|space|blank|line|provided|clearly|carefully|neatly"
    r"|represent|support|match|full|complete|units?|advance|much|very|so|\\boxed\{\}"
    r"|(?:\w+ )?(?:sentences?|ways)|(?<=give the )number|(?<=choose )one|(?<=select )one"
)
_INSTRUCTION = re.compile(
    rf"{_AFTER_SENTENCE}\(?(?:{_FIRST_WORD})(?:,? (?:{_FURTHER_WORD})(?!\w)){{0,25}}"
    r" ?[.?!:]*\)?\s*\Z",
    re.IGNORECASE,
)
"""Matches a last sentence that only says how to present the work, such as "Show your steps".

Its words are a closed set, so "Show your answer in metres" and "Draw it and find its area" stay.
"""


def end_of_problem(text: str) -> int:
    """Return the offset at which a problem ends, before any marks, choices or the like."""
    while (start := _start_of_ending(text)) is not None:
        text = text[:start]
    return len(text)


def _start_of_ending(text: str) -> int | None:
    if ending := _CLOSING_MARKS.search(text) or _INSTRUCTION.search(text):
        return ending.start()
    if (blank := _BLANK.search(text)) and not _asks_to_convert(blank[0], text[: blank.start()]):
        return blank.start()
    return start_of_choices(text)


def _asks_to_convert(blank: str, stem: str) -> bool:
    """Tell whether a blank is part of the question, as "___ cm" is after lengths in metres."""
    if "%" in blank:
        return not re.search(r"(?i)\bpercent", stem)
    given = _units_of(stem)
    return any(
        unit.measures == asked.measures and unit != asked
        for asked in _units_of(blank)
        for unit in given
    )


def _units_of(text: str) -> set[Unit]:
    words = re.findall(r"(?<=[\d_.])[ ]?([A-Za-z]+)", text)
    return {unit for word in words if word.lower() != "in" for unit in units_in(word)}

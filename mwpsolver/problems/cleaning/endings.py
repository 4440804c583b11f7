"""Finding what a worksheet prints after a question: marks, choices, blanks and instructions."""

import re

from mwpsolver.problems.cleaning.numbering import MARKS
from mwpsolver.problems.languages.english.number_words import UNDER_100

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
    rf"(?:{_AFTER_SENTENCE}|(?<=__)[a-z ]{{0,20}}(?=[(\[]))(?:{MARKS}|\[\d\d?\])\s*\Z"
    r"|(?i:[(\[](?:total(?: for question \d+)?(?: is|:)? )?\d\d? marks?[)\]])\s*\Z"
)
"""Matches "[3 marks]" or "[3]" after the last sentence, or after a blank."""
_INSTRUCTION = re.compile(
    rf"""{_AFTER_SENTENCE}\(?
    (?:(?:please|then|now|and|(?:be[ ]sure|remember)[ ]to|you[ ]must),?[ ])?
    (?: (?:show|explain|justify|describe)(?:[ ](?:all|me|us|of))*
        (?:[ ](?:your|how[ ]you|why|(?:the[ ])?(?:work|steps))|(?=[.!]|\Z))
      | (?:check|circle|box|underline|label|tick)[ ](?:your|the[ ](?:correct|right|best|answer))
      | (?:choose|select|pick)[ ](?:one|the[ ](?:correct|right|best))
      | (?:draw|write|use|make)[ ](?:an?[ ]|your[ ])?(?:picture|diagram|model|bar[ ]model|drawing
          |equation|number[ ](?:sentence|line)|words|calculator|mental)
      | (?:do[ ]not|don['’]t)[ ]use | no[ ]calculator | how[ ]do[ ]you[ ]know
      | (?:write|put|give|enter)[ ](?:your|the)[ ](?:final[ ])?answer
        [ ](?:in[ ]the[ ](?:box|space|blank)|on[ ]the[ ]line|below|here|(?:with)?in[ ]\\boxed)
      | (?:let['’]?s[ ])?(?:think|reason|solve[ ](?:it|this))[ ]step[ -]by[ -]step
      | thank(?:s|[ ]you) | help(?:[ ]me)?(?=[ ]?[.!]|\Z)
    )(?:(?!how[ ]m(?:any|uch)|find[ ]the|nearest|round)[^\d.?!\n]){{0,120}}[.?!:]*\)?\s*\Z""",
    re.VERBOSE | re.IGNORECASE,
)
"""Matches a last sentence that says how to present the work, and cannot change the answer."""

_SERIES = ("ABCDEF", "abcdef", "123456")
_LABEL = re.compile(
    r"(?<![^\s.?!:,;。？．！：，；])(?:[-*○☐□] ?)?"
    r"(?:[(\[（](?P<enclosed>[A-Fa-f1-6])[)\]）]|(?P<letter>[A-Fa-f]) ?[.):．、](?!\.))"
)
"""Matches what may label a choice: "(A)", "b)", "C." or "(1)"."""
_CHOICES_HEADING = re.compile(r"(?i:(?:answer |multiple[ -])?(?:choices?|options)\s*:?\s*)?\Z")
_AMOUNT = re.compile(
    rf"(?i)\s*(?:about |rs\.? ?|[a-z] ?= ?)?(?:\W*(?:\\d?frac\W*)?\d|[¼-¾⅐-⅞]|{UNDER_100})"
)
"""Matches the start of a choice that is an amount: "$25", "x = 3" or "five", but not "Add 4"."""
_ASKS = re.compile(r"(?i)[?？]|\b(?:how|what|find)\b|多少")
_MOST_WORDS_IN_A_CHOICE = 5
_BARE_CHOICES = re.compile(
    r"(?<=[?？])(?:\s*+(?:[-*•○◯☐□]|\(\s\)|\[\s\])\s*+[$£€]?\d[\d.,/%]*+(?: [a-z]+)?){2,}\s*\Z"
)
"""Matches choices that have a box or a bullet in place of a letter."""


def end_of_problem(text: str) -> int:
    """Return the offset at which a problem ends, before any marks, choices or the like."""
    end = len(text)
    while True:
        rest = text[:end]
        patterns = _CLOSING_MARKS, _BLANK, _INSTRUCTION, _BARE_CHOICES
        if ending := next(filter(None, (pattern.search(rest) for pattern in patterns)), None):
            end = ending.start()
        elif (start := _start_of_choices(rest)) is not None:
            end = start
        else:
            return end


def _start_of_choices(text: str) -> int | None:
    """Find where a text's closing "A) 25 B) 13" starts, with any heading such as "Options:"."""
    found = [(label["enclosed"] or label["letter"], label) for label in _LABEL.finditer(text)]
    for series in _SERIES:
        labels = [label for name, label in found if name in series]
        names = "".join(name for name, _ in found if name in series)
        first = names.rfind(series[0])
        if first < 0 or len(names) - first < 2 or not series.startswith(names[first:]):
            continue
        labels = labels[first:]
        if len(labels) == 2 and labels[0][0].endswith(":"):
            continue  # "A: 5 pens. B: 7 pens." tells of two people
        ends = [label.start() for label in labels[1:]] + [len(text)]
        choices = [text[label.end() : end] for label, end in zip(labels, ends, strict=True)]
        start = labels[0].start()
        if heading := _CHOICES_HEADING.search(text, max(0, start - 30), start):
            start = heading.start()
        if _are_choices(text[:start], choices):
            return start
    return None


def _are_choices(stem: str, items: list[str]) -> bool:
    """Tell answers to choose from apart from a question's parts, and from a list of its facts."""
    if any(len(item.split()) > _MOST_WORDS_IN_A_CHOICE or _ASKS.search(item) for item in items):
        return False
    if sum(bool(_AMOUNT.match(item)) for item in items) < 2:
        return False
    last = stem.rstrip()[-1:]
    if re.search(r"(?i)\b(?:these|following|below)\b", stem) and last != "?":
        return False  # "Add up these amounts: a) 25 b) 13"
    return bool(last) and (last in "?？.。)）_=" or len(items) > 2)

"""Finding the answers that a question offers to choose from, such as "A) 25 B) 13"."""

import re

from mwpsolver.problems.languages.english.number_words import UNDER_100

_SERIES = ("ABCDE", "abcde", "FGHJK", "12345", "①②③④⑤")
_LABEL = re.compile(
    r"""(?<![^\s.?!:,;。？．！：，；])(?:[-*○☐□][ ]?)?(?:
        [(\[（](?P<enclosed>[A-Ka-e1-5])[)\]）]
      | (?P<letter>[A-Ka-e])[ ]?[.):．、](?!\.)
      | (?<=\n)(?P<bare>[A-K])(?=[ \t]+[$£€]?\d)
      | (?P<circled>[①-⑤]))""",
    re.VERBOSE,
)
"""Matches what may label a choice: "(A)", "b)", "C.", "(1)", or a letter that starts a line."""
_HEADING = re.compile(r"(?i:(?:answer |multiple[ -])?(?:choices?|options)\s*:?\s*)?\Z")
_AMOUNT = re.compile(
    rf"(?i)\s*(?:about |rs\.? ?|[a-z] ?= ?)?(?:\W*(?:\\d?frac\W*)?\d|[¼-¾⅐-⅞]|{UNDER_100})"
)
"""Matches the start of a choice that is an amount: "$25", "x = 3" or "five", but not "Add 4"."""
_ASKS = re.compile(r"(?i)[?？]|\b(?:how|what|find)\b|多少")
_MOST_WORDS = 5
_END_OF_QUESTION = re.compile(
    r"(?:[?？.。)）_=]|\b(?:is|are|be|was|equals|equal to) ?:?|[\d$][ \t]*\n)\s*\Z"
)
_POINTS_AT_LIST = re.compile(r"(?i)\b(?:these|the following|below)\b[^.?]*[.?:]?\s*\Z")
_HAS_NUMBER = re.compile(rf"(?i)[\d¼-¾⅐-⅞一二两三四五六七八九十]|\b{UNDER_100}")
_BARE_CHOICES = re.compile(
    r"(?<=[?？])(?:\s*+(?:[-*•○◯☐□]|\(\s\)|\[\s\])\s*+[$£€]?\d[\d.,/%]*+(?: [a-z]+)?){2,}\s*\Z"
)
"""Matches choices that have a box or a bullet in place of a letter."""


def start_of_choices(text: str) -> int | None:
    """Find where the choices that end a text start, with any heading such as "Options:"."""
    if (bare := _BARE_CHOICES.search(text)) and _is_whole_question(text[: bare.start()]):
        return bare.start()
    found = [(label[label.lastgroup or 0], label) for label in _LABEL.finditer(text)]
    for series in _SERIES:
        labels = [label for name, label in found if name in series]
        names = "".join(name for name, _ in found if name in series)
        first = names.rfind(series[0])
        if first < 0 or len(names) - first < 2 or not series.startswith(names[first:]):
            continue
        start = labels[first].start()
        if heading := _HEADING.search(text, max(0, start - 30), start):
            start = heading.start()
        if _is_whole_question(text[:start]) and _are_choices(labels[first:]):
            return start
    return None


def _is_whole_question(stem: str) -> bool:
    """Tell whether a text is finished without the list after it, which may hold its facts."""
    if not _END_OF_QUESTION.search(stem):
        return False
    if re.search(r"(?i)\bwhich\b[^.?]*[.?]\s*\Z", stem):
        return True
    return bool(_HAS_NUMBER.search(stem)) and not _POINTS_AT_LIST.search(stem)


def _are_choices(labels: list[re.Match[str]]) -> bool:
    """Tell whether the items that these labels start are answers, and not a question's parts."""
    text = labels[0].string
    ends = [label.start() for label in labels[1:]] + [len(text)]
    items = [text[label.end() : end] for label, end in zip(labels, ends, strict=True)]
    if any(len(item.split()) > _MOST_WORDS or _ASKS.search(item) for item in items):
        return False
    may_be_parts = "a" in labels[0][0] or ":" in labels[0][0]
    if len(items) == 2 and may_be_parts and re.search("[a-z]{3}", items[0]):
        return False  # "a) 4 bags b) 7 bags"
    return sum(bool(_AMOUNT.match(item)) for item in items) > 1

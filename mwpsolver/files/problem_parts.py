"""Split a worksheet's problem into its parts a) and b), and tell those from lettered choices.

A *marker* is the letter or numeral in front of a part or a choice, as in `a)`, `(ii)` or `B.`.
The *stem* is the text before the first marker, which every part needs.
"""

import re
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase

SENTENCE_END = re.compile(r"[.?!。？！．][\"'”’)）]*[\s_]*$")  # also before a blank: "? ___"
QUESTION_MARK = re.compile("[?？]")

_MOST_MARKERS = 200
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_SEQUENCES = {"a": list(ascii_lowercase), "A": list(ascii_uppercase), "i": _ROMAN}
_SEQUENCES["1"] = [str(number) for number in range(1, 21)]
_LETTER = r"(?:[ivx]{2,4}|[A-Za-z])"
_MARKER = re.compile(
    rf"""(?:(?<!\S)|(?<=[?:。？：；，]))(?:
        (?:[Pp]art[ ])?[(\[（]({_LETTER}|\d\d?)[)\]）][.:]?
      | (?:[Pp]art[ ])?({_LETTER})(?:\.?[)）]|\.(?=\s)|(?<=[Pp]art[ ].):)
    )[ \t]*""",
    re.VERBOSE,
)
_REQUESTS = "find|calculate|compute|work out|evaluate|solve|determine|estimate|simplify|explain"
_REQUEST = re.compile(  # a question, or a sentence that starts with an order
    rf"(?<![=\s])[?？]|(?:^|[.,:]\s+)(?:{_REQUESTS}|how|what|draw|write|show|give|round|convert)\b",
    re.IGNORECASE | re.MULTILINE,
)
_OPERATION = re.compile(  # an order that may also be a choice, as in "B) Add 3 and 4."
    r"(?:^|[.:]\s+)(?:Add|Subtract|Multiply|Divide|Share|Double|Halve|Complete|Fill)\b",
    re.MULTILINE,
)
_LEADS_ON = re.compile(  # the end of a stem whose sentence each part completes
    rf"\b(?:of|for|in|by|from|after|if|when|do|does|what is|{_REQUESTS})\s*:?\s*$", re.IGNORECASE
)
_OFFERS_CHOICES = re.compile(
    r"\b(?:which|choose|circle|select|tick|pick the)\b|(?<!what )\b(?:is|are|be|equals)\W*$|=\W*$"
    r"|[(（]\s*[)）]",
    re.IGNORECASE,
)
_VALUE = re.compile(r"\W{0,2}\d[\d.,:/ ]*%?(?:\s*[^\W\d]++){0,3}\W*|\w+\W*")  # "$2.50" or "7 figs"
_CONJUNCTION = re.compile(r"[,;，；]?(?:\s+(?:and|or))?\s*$")
_OPENING_PART = re.compile(r"\(?[a-h][.)]\s*[A-Z\d$£€]")  # what is left of "2b. Bo has"
_SENTENCE_GAP = re.compile(
    r"(?<=[.?!])(?<!\bM[rs]\.)(?<!\bMrs\.)(?<!\bDr\.)\s+(?![a-z](?![.)]))|(?<=[。？！])"
)
_SEQUEL = re.compile(  # not "if he buys 3 then how many", "next to" or "the next number"
    r"^\D*?\bthen\b(?!,? (?:how|what)\b)|^(?:next\b(?! to\b)|later\b)|^then\b|\bafterwards?\b"
    r"|\bafter th(?:at|is)\b|\bthe (?:next|following) (?:day|morning|week|month|year)\b"
    r"|\b(?:the|his|her|its|their) remaining\b|\bthe rest\b|\bremainder of\b|^(?:然后|接着)",
    re.IGNORECASE,
)
_SECOND_CLAUSE = re.compile(r"\S+ \S+.*\b(?:and|but)\b|\d.*[,;]\s", re.DOTALL)
_CONDITION = re.compile(  # the fact in "If she eats 5, how many?" or "How many if she eats 5?"
    r"^(?:if |when )?(?!how|what)(\D.*\d.*), (?:how|what|find)\b"
    r"|\b(?:if|when|after) (?=he |she |it |they |(?-i:[A-Z]))(.*\d.*)[?.]",
    re.IGNORECASE | re.DOTALL,
)


def marker_at_start(line: str) -> str | None:
    """Return the letter or numeral of the marker with which a line starts, if it has one."""
    marker = _MARKER.match(line)
    return _name(marker) if marker else None


def asks(text: str) -> bool:
    """Tell whether a text has a question, or an order such as "Find the total"."""
    return bool(QUESTION_MARK.search(text) or _REQUEST.search(text) or _OPERATION.search(text))


def leads_on(text: str) -> bool:
    """Tell whether a text ends as an unfinished sentence does, such as "Find the cost of"."""
    return text.rstrip().endswith((":", "：")) or bool(_LEADS_ON.search(text))


def parts_of(text: str, outer_stem: str = "") -> Iterator[tuple[str, int, str]]:
    """Yield the problems that a text holds: each of its parts with the stem, or else itself.

    Args:
        text: One problem of a worksheet, without its number, or one part of a problem.
        outer_stem: For a part, the stem of its problem.

    Yields:
        What to add to the problem's id, such as `a` or `b(ii)`; how many lines into `text` the
        part starts; and its whole text.
    """
    markers = _markers(text)
    if cut := _new_stem_at(text, markers):
        is_linked = _is_sequel(text[cut:]) or re.match(r"(?:He|She|It|They)\b", text[cut:])
        first_stem = _joined(outer_stem, text[: markers[0].start()].strip())
        yield from parts_of(text[:cut].rstrip(), outer_stem)
        for suffix, offset, whole in parts_of(text[cut:], first_stem if is_linked else outer_stem):
            yield suffix, text.count("\n", 0, cut) + offset, whole
        return
    if not _has_parts(text, markers):
        yield "", 0, _joined(outer_stem, text)
        return
    own_stem, items = text[: markers[0].start()].strip(), _items(text, markers)
    stem = story = _joined(outer_stem, own_stem)  # the story also has what earlier parts stated
    if QUESTION_MARK.search(own_stem) and all(map(asks, items)):
        yield "", 0, stem  # it has a question of its own
    for marker, item in zip(markers, items, strict=True):
        part, more_stem = (item, "") if marker is markers[-1] else _cut_after_question(item)
        name = _name(marker)
        suffix = name if _name(markers[0]) in "Aabcdefgh" else f"({name})"
        line = text.count("\n", 0, marker.start())
        before = story if _is_sequel(part) else stem
        for inner, offset, whole in parts_of(_CONJUNCTION.sub("", part, count=1), before):
            yield suffix + inner, line + offset, whole
        if statements := _statements(part):
            story = _joined(before, statements)
        story = _joined(story, more_stem.strip())
        stem = story if _is_sequel(more_stem.strip()) else _joined(stem, more_stem.strip())


def _is_sequel(text: str) -> bool:
    """Tell whether a text's first clause goes on from what came before, as "She then buys 3"."""
    sentence = _SENTENCE_GAP.split(text, maxsplit=1)[0]
    cue = _SEQUEL.search(sentence)
    return cue is not None and not _SECOND_CLAUSE.search(sentence[: cue.end()])


def _statements(part: str) -> str:
    """Return what a part states before it asks anything, or as the condition of its question."""
    inner = _markers(part)
    stated = ""
    for sentence in _SENTENCE_GAP.split(part[: inner[0].start()] if inner else part):
        if asks(sentence):
            condition = _CONDITION.search(sentence)
            fact = condition and (condition[1] or condition[2])
            return _joined(stated, f"{fact[0].upper()}{fact[1:]}." if fact else "")
        stated = _joined(stated, sentence)
    return stated if inner else ""


def _new_stem_at(text: str, markers: list[re.Match[str]]) -> int | None:
    """Find where a new stem starts, under which the first of the `markers` comes again."""
    if len(markers) < 2:
        return None
    later = islice(_MARKER.finditer(text, markers[0].end()), _MOST_MARKERS)
    again = next((it for it in later if _name(it) == _name(markers[0])), None)
    if again is None or again.start() < markers[1].start() or not _starts_sentence(again):
        return None
    start = max(marker.end() for marker in markers if marker.start() < again.start())
    end = len(text[: again.start()].rstrip())
    gaps = re.compile(rf"(?:{_SENTENCE_GAP.pattern}|\n)(?=[A-Z\d\u4e00-\u9fff])")
    cuts = [gap.end() for gap in gaps.finditer(text, start, end)]
    for cut in cuts:
        is_over = asks(text[start:cut]) or leads_on(text[: markers[0].start()])
        opening = text[cut : next((other for other in cuts if other > cut), end)]
        is_of_part = "__" in opening or (asks(opening) and SENTENCE_END.search(opening))
        if is_over and not is_of_part:
            return cut if _has_parts(text[cut:], _markers(text[cut:])) else None
    return None


def _items(text: str, markers: list[re.Match[str]]) -> list[str]:
    """Return the text after each marker, up to the next."""
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    return [text[marker.end() : end].strip() for marker, end in zip(markers, ends, strict=False)]


def _name(marker: re.Match[str]) -> str:
    return marker[1] or marker[2]


def _joined(stem: str, rest: str) -> str:
    """Join two pieces with a space, unless one is empty or the first ends as Chinese does."""
    return f"{stem}{'' if stem.endswith(tuple('。？：，')) else ' '}{rest}".strip()


def _markers(text: str) -> list[re.Match[str]]:
    """Find the first run of two or more markers that are in order, from `a`, `A`, `i` or `1`.

    A part that opens the text, as after the label in "2b.", may have a later letter or be alone.
    An `a)` that starts a line and asks something may be alone too.
    """
    found = list(islice(_MARKER.finditer(text), _MOST_MARKERS))
    for place, first in enumerate(found):
        before = text[: first.start()]
        may_start = _starts_sentence(first) or ("." not in first[0] and _LEADS_ON.search(before))
        opens = not before and _OPENING_PART.match(text)
        if not (opens or (_name(first) in _SEQUENCES and may_start)):
            continue
        names = _SEQUENCES["a" if opens else _name(first)]
        run, names = [first], names[names.index(_name(first)) + 1 :]
        for marker in found[place + 1 :]:
            # In "Go to room B. It has", the letter is a word of the sentence.
            is_marker = "." not in marker[0] or _starts_sentence(marker) or _name(first) == "a"
            expected = names[: 2 if _starts_sentence(marker) else 1]  # a part may have been deleted
            if is_marker and _name(marker) in expected:
                run.append(marker)
                names = names[names.index(_name(marker)) + 1 :]
        is_lone_part = _name(first) == "a" and before.endswith("\n") and asks(text[first.end() :])
        if len(run) > 1 or opens or is_lone_part:
            return run
    return []


def _starts_sentence(marker: re.Match[str]) -> bool:
    before = marker.string[: marker.start()].rstrip(" \t")
    return not before or before[-1] in "\n.?!:;_。？！：；"


def _has_parts(text: str, markers: list[re.Match[str]]) -> bool:
    """Tell whether the items after a text's `markers` are tasks, and not choices or given facts."""
    if len(markers) < 2:
        return bool(markers)
    stem, items = text[: markers[0].start()].strip(), _items(text, markers)
    last_opening, *after_list = re.split(r"(?<=[.。])\s|\n(?=[A-Z])", items[-1], maxsplit=1)
    if any(map(_REQUEST.search, [*items[:-1], last_opening])):
        return True
    if any(map(asks, after_list)):  # the question comes after a list of facts
        return False
    if _OFFERS_CHOICES.search(stem):
        return False
    if QUESTION_MARK.search(stem):
        return bool(re.search(r"\beach\?", stem)) and not any(map(_VALUE.fullmatch, items))
    return bool(_LEADS_ON.search(stem)) or not any(map(_VALUE.fullmatch, items))


def _cut_after_question(item: str) -> tuple[str, str]:
    """Cut off the lines after a part's question that go on with the story, for the later parts."""
    lines = item.split("\n")
    for count, last in enumerate(lines[:-1], 1):
        part, rest = "\n".join(lines[:count]), "\n".join(lines[count:])
        is_story = SENTENCE_END.search(rest) and not (asks(rest) or _MARKER.search(rest))
        if asks(part) and SENTENCE_END.search(last) and is_story:
            return part, rest
    return item, ""

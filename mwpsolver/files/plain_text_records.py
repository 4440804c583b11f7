"""Read records from plain text: a problem a line, or a worksheet with titles and paragraphs.

A *label* is the number in front of a problem, as in `1.`, `(1)` or `Problem 1:`. A *marker* is
the letter in front of one of its parts or choices, as in `a)`.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, takewhile

from mwpsolver.files.problem_parts import (
    QUESTION_MARK,
    SENTENCE_END,
    asks,
    leads_on,
    marker_at_start,
    parts_of,
)
from mwpsolver.files.records import Record

log = logging.getLogger(__name__)

_LABEL = re.compile(
    r"(?:(?:Problem|Question|Exercise|Q)\s*#?(\d{1,3})(?:[.:)](?!\d)|$)"  # "Problem 2:"
    r"|[(（]?(\d{1,3})(?:[.)](?=\s|$|[^\W\d])|[）、]|．(?!\d)))\s*",  # "2." or "(2)", not "2.5"
    re.IGNORECASE,
)
_LABELLED_PART = re.compile(r"(?:Q\s?)?(\d{1,3})[ ]?(?=\(?[a-h]\)|[a-h]\.\s)")  # the 3 of "3b)"
_BARE_SUM = re.compile(  # "45 - 17" or "3×4 = __", but not a date or a range of pages
    r"(?=.*\d(?:\s*[+×*÷=]|\s[-−–/x]\s))[\d\s.,()+×*÷=/x_?−–-]+"
)
_INITIAL = re.compile(  # "A. Smith has", but not "A. How many"
    r"[A-Z]\.\s*(?:[A-Z]\.\s*)*(?!(?:He|She|It|They|Then?|There|If|How|What|Find|Now|Next|After"
    r"|Suppose|When|Each|An|In|On)\b)[A-Z][a-z']"
)
_NUMBER = re.compile(r"\d+|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|half|twice)\b")
_CHINESE = "\u3000-\u9fff\uff00-\uffef"
_MOST_BLOCK_LINES = 50
_MOST_TITLE_WORDS = 8
_PROBLEMS_READ_AHEAD = 1000


@dataclass
class _Block:
    """A run of lines, from line number `start`. Those of a problem may include empty ones."""

    start: int
    label: str | None = None
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The lines with their breaks, which may show a bullet or a hyphenated word."""
        return "\n".join(self.lines).strip()

    @property
    def markers(self) -> list[str]:
        """The markers with which its lines start."""
        return list(filter(None, map(self.marker_of, self.lines)))

    def marker_of(self, line: str) -> str | None:
        """Return the marker with which one of its lines starts, or a line that follows it.

        Among whole problems without labels, "A. Smith has" starts with a name, unless the first
        problems are lettered A and B.
        """
        marker = marker_at_start(line)
        if self.label or not _INITIAL.match(line) or len(_NUMBER.findall(line)) < 2:
            return marker
        lines = [*filter(None, self.lines), line]
        is_lettered = list(map(marker_at_start, lines[:2])) == ["A", "B"]
        follows_problems = all(map(asks, lines[: lines.index(line) + 1]))
        return None if follows_problems and not is_lettered else marker

    def extend(self, other: "_Block") -> None:
        """Add the empty lines up to a later block, and then its lines."""
        self.lines += [""] * (other.start - self.start - len(self.lines)) + other.lines


def line_records(lines: Iterable[str]) -> Iterator[Record]:
    """Return a record for each line that is not empty, with the line as its text."""
    return (Record(number, {"text": line}) for number, line in enumerate(lines, 1) if line.strip())


def plain_text_records(lines: Iterable[str], layout: str | None) -> Iterator[Record]:
    """Yield a record for each problem of a plain text, and warn of each title that is left out.

    Args:
        lines: The file's lines.
        layout: `lines` takes every line for a problem, and `paragraphs` joins the lines up to the
            next empty line or label. None decides between the two for each paragraph.
    """
    if layout == "lines":
        yield from line_records(lines)
        return
    problems = _problems(lines, layout)
    head = list(islice(problems, _PROBLEMS_READ_AHEAD))
    is_numbered = any(problem.label for problem in head)
    taken: set[str] = set()
    for position, problem in enumerate(chain(head, problems), 1):
        label = problem.label or (f"line {problem.start}" if is_numbered else str(position))
        if label in taken:  # each section may count from 1
            label = f"{label} (line {problem.start})"
        elif problem.label or position < _PROBLEMS_READ_AHEAD:  # no label has four digits
            taken.add(label)
        suffixes = set()
        for suffix, offset, text in parts_of("\n".join(problem.lines)):
            if suffix in suffixes:  # the letters may start again under a new stem
                suffix += f" (line {problem.start + offset})"
            suffixes.add(suffix)
            gap = " " if suffix and not label.isdecimal() else ""
            cells = {"id": f"{label}{gap}{suffix}", "text": _unwrap_chinese(text)}
            yield Record(problem.start + offset, cells)


def _unwrap_chinese(text: str) -> str:
    """Drop empty lines, and the breaks within Chinese sentences, where they stand for no space."""
    first, *others = filter(None, text.split("\n")) if text else [""]
    for line in others:
        is_wrapped = re.search(f"[{_CHINESE}]", first[-1] + line[0]) and not marker_at_start(line)
        first += line if is_wrapped else f"\n{line}"
    return first


def _problems(lines: Iterable[str], layout: str | None) -> Iterator[_Block]:
    """Yield a block for each problem, with all its parts and choices."""
    has_warned = False
    for block, following in pairwise(chain(_rejoined(_blocks(lines), layout), [None])):
        assert block is not None
        if following and _is_title(block, following):
            log.warning(
                "Line %d is taken for a title; to solve every line, use --layout lines", block.start
            )
        elif layout == "paragraphs" or _is_one_problem(block):
            yield block
        else:
            if not has_warned and _may_be_wrapped(block):
                has_warned = True
                log.warning(
                    "From line %d, each line is taken for a problem. If problems run over several "
                    "lines, put empty lines between them and use --layout paragraphs",
                    block.start,
                )
            yield from _each_line(block)


def _each_line(block: _Block) -> list[_Block]:
    """Make a problem of each line of a block, but keep lines with markers under the line above."""
    problems: list[_Block] = []
    for number, line in enumerate(block.lines, block.start):
        if problems and (block.marker_of(line) or not line):
            problems[-1].lines.append(line)
        else:
            problems.append(_Block(number, None if problems else block.label, [line]))
    return problems


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    """Group lines into blocks, which end at an empty line, at a label, or after a first title."""
    block, next_label, is_first = None, 1, True
    numbered, next_part = None, 1  # the last problem whose label has no brackets, and its next part
    for number, line in enumerate(map(str.strip, lines), 1):
        if numbered:  # under "3.", the line "3.1 How many?" is its first part
            line = re.sub(rf"^{numbered.label}\.({next_part})\.?(?=\s+[A-Z][a-z])", r"(\1)", line)
        label = _LABEL.match(line)
        value = int(label[1] or label[2]) if label else None
        if part := _LABELLED_PART.match(line):
            is_same_problem = int(part[1]) == next_label - 1
            label, value = (None, None) if is_same_problem else (part, int(part[1]))
            line = line[part.end() :] if is_same_problem else line
        # Under "3.", the lines "(1)" and "(2)" are its parts.
        is_open = numbered and (next_part > 1 or block is numbered or not asks(numbered.text))
        if is_open and value == next_part and marker_at_start(line):
            label, next_part = None, next_part + 1
        # A wrapped line may start with the number that ends a sentence.
        is_wrapped = block and not (SENTENCE_END.search(block.lines[-1]) or block.markers)
        if block and is_wrapped and value == 1 and next_label > 1 and _ends_in_heading(block):
            if len(block.lines) > 1:
                yield _Block(block.start, block.label, block.lines[:-1])
            block = _Block(number - 1, None, block.lines[-1:])
        elif is_wrapped and value != next_label:
            label = None
        # "1、2、3的和" is a list, unless it goes on with the file's numbering.
        if re.match(r"\d+、\d", line) and (value != next_label or value == 1):
            label = None
        if block:
            is_full = len(block.lines) == _MOST_BLOCK_LINES  # a long list is read as it comes
            may_follow_title = is_first and (line[:1].isupper() or marker_at_start(line))
            follows_title = may_follow_title and _is_title(block, _Block(number, None, [line]))
            if label or not line or is_full or follows_title:
                yield block
                block, is_first = None, False
        if label and value is not None:
            block, next_label = _Block(number, str(value), [line[label.end() :]]), value + 1
            numbered, next_part = None if marker_at_start(line) else block, 1
        elif line:
            block = block or _Block(number)
            block.lines.append(line)
    if block:
        yield block


def _ends_in_heading(block: _Block) -> bool:
    """Tell whether a block's last line is such as "Section B", and follows nothing unfinished."""
    *before, last = block.lines
    is_apart = (
        asks("\n".join(before)) and SENTENCE_END.search(before[-1]) if before else not block.label
    )
    return bool(is_apart) and len(last.split()) <= _MOST_TITLE_WORDS


def _rejoined(blocks: Iterable[_Block], layout: str | None) -> Iterator[_Block]:
    """Join the blocks that are paragraphs of one problem."""
    problem = None
    for block, following in pairwise(chain(blocks, [None])):
        assert block is not None
        if problem and _goes_on(problem, block, following, layout):
            problem.extend(block)
            continue
        if problem:
            yield problem
        problem = block
    if problem:
        yield problem


def _goes_on(problem: _Block, block: _Block, following: _Block | None, layout: str | None) -> bool:
    """Tell whether `block`, which `following` comes after, has more of the `problem` before it."""
    if block.label or len(problem.lines) >= _MOST_BLOCK_LINES or _is_title(problem, block):
        return False
    if marker := problem.marker_of(block.lines[0]):
        return marker not in problem.markers[:1]  # a second "a)" starts another problem
    if layout == "paragraphs":
        return False
    if not any(map(str.isalnum, block.text)):  # a line to write the answer on
        return bool(problem.label or problem.markers)
    if problem.markers:  # the story may go on between two parts, or the last part may not be over
        marker = marker_at_start(following.lines[0]) if following and not following.label else None
        is_open = not asks(problem.lines[-1]) and _is_bare_question(block)
        return is_open or marker not in (None, problem.markers[0])
    if QUESTION_MARK.search(problem.text) or _BARE_SUM.fullmatch(problem.text):
        return False
    if _is_bare_question(block):
        return True
    if not problem.label or asks(problem.text):
        return False
    # A numbered problem goes on until it asks something.
    is_statement = bool(SENTENCE_END.search(block.text))
    has_more = following is not None and not following.label
    return (
        not problem.text or asks(block.text) or bool(block.markers) or (is_statement and has_more)
    )


def _is_title(block: _Block, following: _Block) -> bool:
    """Tell whether a block is a title or an instruction, such as "Week 3", and not a problem."""
    if block.label or QUESTION_MARK.search(block.text) or block.markers:
        return False
    if any(map(_BARE_SUM.fullmatch, block.lines)):
        return False
    if not following.label and marker_at_start(following.lines[0]):  # it may be their stem
        is_stem = any(map(SENTENCE_END.search, block.lines)) or asks(block.text)
        return not (is_stem or leads_on(block.text) or _has_two_numbers(block.text))
    if following.label:  # a name and a date, or "Show your work."
        return not any(SENTENCE_END.search(line) and _has_two_numbers(line) for line in block.lines)
    is_problem_like = SENTENCE_END.search(block.text) or _has_two_numbers(block.text)
    is_short = len(block.lines) == 1 and len(block.text.split()) <= _MOST_TITLE_WORDS
    return is_short and not is_problem_like and bool(SENTENCE_END.search(following.text))


def _is_bare_question(block: _Block) -> bool:
    """Tell whether a block is such as "How many remain?", which is no problem by itself."""
    return bool(QUESTION_MARK.search(block.text)) and not re.search(r"\d", block.text)


def _is_whole_problem(line: str) -> bool:
    return line[:1].isupper() and _has_two_numbers(line) and bool(QUESTION_MARK.search(line))


def _has_two_numbers(line: str) -> bool:
    return len(re.findall(r"\d+", line)) >= 2


def _is_one_problem(block: _Block) -> bool:
    """Tell whether a block is one problem over several lines, rather than a problem a line."""
    if len(block.lines) == 1:
        return True
    if markers := block.markers:  # without a label, it needs to have one stem and one list
        stem = takewhile(lambda line: not block.marker_of(line), block.lines)
        has_one_stem = not any(map(QUESTION_MARK.search, list(filter(None, stem))[:-1]))
        last_line = block.lines[-1]
        ends_in_problem = not block.marker_of(last_line) and _is_whole_problem(last_line)
        has_one_list = markers.count(markers[0]) == 1
        return bool(block.label) or (has_one_stem and has_one_list and not ends_in_problem)
    if "" in block.lines[1:]:  # its paragraphs have been found to belong together
        return True
    questions = sum(bool(QUESTION_MARK.search(line)) for line in block.lines)
    if questions > 1 or len(block.lines) == _MOST_BLOCK_LINES:
        return False
    # "How many remain?" has no numbers, and so is no problem by itself.
    ends_in_bare_question = questions == 1 and not re.search(r"\d", block.lines[-1])
    is_wrapped = _breaks_a_sentence(block) and bool(SENTENCE_END.search(block.text))
    return bool(block.label) or ends_in_bare_question or is_wrapped


def _breaks_a_sentence(block: _Block) -> bool:
    """Tell whether any line of a block has a sentence that goes on in the next line."""
    return any(
        not SENTENCE_END.search(line) and not following[0].isupper()
        for line, following in pairwise(filter(None, block.lines))
    )


def _may_be_wrapped(block: _Block) -> bool:
    """Tell whether a block that is read as a problem a line may hold longer problems after all."""
    block = _Block(block.start, None, [line for line in block.lines if not block.marker_of(line)])
    questions = sum(bool(QUESTION_MARK.search(line)) for line in block.lines)
    return _breaks_a_sentence(block) or 0 < questions <= len(block.lines) / 2

"""Read records from plain text: a problem a line, or a worksheet with titles and paragraphs.

A *label* is the number in front of a problem, as in `1.`, `(1)` or `Problem 1:`.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from mwpsolver.files.records import Record

log = logging.getLogger(__name__)

_LABEL = re.compile(
    r"(?:(?:Problem|Question|Exercise|Q)\s*#?(\d{1,3})(?:[.:)](?!\d)|$)"  # "Problem 2:"
    r"|[(（]?(\d{1,3})(?:[.)](?=\s|$|[^\W\d])|[）、]|．(?!\d)))\s*",  # "2." or "(2)", not "2.5"
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(
    r"[.?!。？！．][\"'”’)）]*[\s_]*$"
)  # also before a blank to fill: "? ___"
_QUESTION_MARK = re.compile("[?？]")
_CHINESE = "\u3000-\u9fff\uff00-\uffef"
_MOST_BLOCK_LINES = 50
_MOST_TITLE_WORDS = 8


@dataclass
class _Block:
    """A run of lines, from line number `start` up to the next empty line or label."""

    start: int
    label: str | None = None
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The lines joined by spaces, but with no space next to a Chinese character."""
        joined = re.sub(f"(?<=[{_CHINESE}])\n|\n(?=[{_CHINESE}])", "", "\n".join(self.lines))
        return joined.replace("\n", " ").strip()

    def record(self) -> Record:
        """Make one problem of the block, with its label as the id."""
        return Record(self.start, {"id": self.label, "text": self.text})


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
    has_warned = False
    for block, following in pairwise(chain(_blocks(lines), [None])):
        assert block is not None
        if following and _is_title(block, following):
            log.warning(
                "Line %d is taken for a title; to solve every line, use --layout lines", block.start
            )
        elif layout == "paragraphs" or _is_one_problem(block):
            yield block.record()
        else:
            if not has_warned and _may_be_wrapped(block):
                has_warned = True
                log.warning(
                    "From line %d, each line is taken for a problem. If problems run over several "
                    "lines, put empty lines between them and use --layout paragraphs",
                    block.start,
                )
            for offset, line in enumerate(block.lines):
                yield _Block(block.start + offset, None if offset else block.label, [line]).record()


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    """Group lines into blocks, which end at an empty line, at a label, or after a first title."""
    block, next_label, is_first = None, 1, True
    for number, line in enumerate(map(str.strip, lines), 1):
        label = _LABEL.match(line)
        value = int(label[1] or label[2]) if label else None
        # A wrapped line may start with the number that ends a sentence.
        if block and value != next_label and not _SENTENCE_END.search(block.lines[-1]):
            label = None
        # "1、2、3的和" is a list, unless it goes on with the file's numbering.
        if re.match(r"\d+、\d", line) and (value != next_label or value == 1):
            label = None
        if block:
            is_full = len(block.lines) == _MOST_BLOCK_LINES  # a long list is read as it comes
            may_follow_title = is_first and line[:1].isupper()
            follows_title = may_follow_title and _is_title(block, _Block(number, None, [line]))
            if label or not line or is_full or follows_title:
                yield block
                block, is_first = None, False
        if label and value is not None:
            block, next_label = _Block(number, str(value), [line[label.end() :]]), value + 1
        elif line:
            block = block or _Block(number)
            block.lines.append(line)
    if block:
        yield block


def _is_title(block: _Block, following: _Block) -> bool:
    """Tell whether a block is a title or an instruction, such as "Week 3", and not a problem."""
    if block.label or _QUESTION_MARK.search(block.text):
        return False
    if following.label:  # a name and a date, or "Show your work."
        return not any(
            _SENTENCE_END.search(line) and _has_two_numbers(line) for line in block.lines
        )
    is_problem_like = _SENTENCE_END.search(block.text) or _has_two_numbers(block.text)
    is_short = len(block.lines) == 1 and len(block.text.split()) <= _MOST_TITLE_WORDS
    return is_short and not is_problem_like and bool(_SENTENCE_END.search(following.text))


def _has_two_numbers(line: str) -> bool:
    return len(re.findall(r"\d+", line)) >= 2


def _is_one_problem(block: _Block) -> bool:
    """Tell whether a block is one problem over several lines, rather than a problem a line."""
    if len(block.lines) == 1:
        return True
    questions = sum(bool(_QUESTION_MARK.search(line)) for line in block.lines)
    if questions > 1 or len(block.lines) == _MOST_BLOCK_LINES:
        return False
    # "How many remain?" has no numbers, and so is no problem by itself.
    ends_in_bare_question = questions == 1 and not re.search(r"\d", block.lines[-1])
    is_wrapped = _breaks_a_sentence(block) and bool(_SENTENCE_END.search(block.text))
    return bool(block.label) or ends_in_bare_question or is_wrapped


def _breaks_a_sentence(block: _Block) -> bool:
    """Tell whether any line of a block has a sentence that goes on in the next line."""
    return any(
        not _SENTENCE_END.search(line) and not following[0].isupper()
        for line, following in pairwise(block.lines)
    )


def _may_be_wrapped(block: _Block) -> bool:
    """Tell whether a block that is read as a problem a line may hold longer problems after all."""
    questions = sum(bool(_QUESTION_MARK.search(line)) for line in block.lines)
    return _breaks_a_sentence(block) or 0 < questions <= len(block.lines) / 2

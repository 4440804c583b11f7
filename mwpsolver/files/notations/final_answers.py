r"""Find where a worked solution states its final answer.

A *mark* announces an answer, as `####`, `\boxed{}`, `<answer>` and "the answer is" do. A *run-on*
is a further problem that a language model has made up and solved after its reply. Gold answers and
outside systems' replies have the same marks, but only a reply is ever read without one.
"""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from mwpsolver.files.notations.model_output import spoken_part
from mwpsolver.problems.answers import parse_answer, without_font_commands
from mwpsolver.problems.tokens import find_numerals
from mwpsolver.support import limits
from mwpsolver.support.errors import ProblemError

_MOST_MARKS = 100  # a model that is caught in a loop may repeat its answer thousands of times

SENTENCE_END = re.compile(  # not the point of "7.5" or "Rs. 7", nor the factorial of "is 5!"
    r"(?<!\bRs)(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bDr)(?<!\bi\.e)(?<!approx)\.[*_]{0,2}(?=\s|$)"
    r"|(?<!\d)!(?=\s|$)|[。！\r\n]"
)

_MARK = re.compile(
    r"\\(?:boxed|fbox)\s*\{(?P<box>(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*+)\}"
    r"|<(?:final_)?answer>(?P<tag>(?:(?!\\boxed|</?(?:final_)?answer>)[\s\S])*+)(?!\\boxed)"
    r"""|["'](?:final_?)?answer["']\s*:\s*(?P<json>"[^"]*"|'[^']*'|\[[^\]]*\]|[^,}\n]+)"""
    r"|(?<!#)#{4}(?![ \t]*\Z|#)"  # but not the Markdown headings "#### 1. Eggs" and "#### Step 2"
    r"(?![ *]*(?:\d+[.)] +[*a-z]|(?:final )?answer|[a-z]{3}.*\n\s*\S))"
    r"|\bfinal answer\b[*_]*(?:\s*[:=：]|[ \t]*$)"
    r"|\banswer(?: to [^.\n]{1,60}?)?[*_]* (?:is|(?:would|should|will|must) be)\b"
    r"(?![*_ ]*(?:\w+ )?(?:consistent|correct|right|reasonable|plausible|valid|verified|confirmed"
    r"|in line|based on|(?!rounded)[a-z]+ed by)\b)[*_ ]*:?"  # these only comment on an answer
    r"|答案\s*(?:[是为]\s*[:：]?|[:：])"
    r"|(?P<label>^A:|答[:：]|\[answer\]|^[#* ]*answer[* ]*$"
    r"|(?<!check the )(?<!verify the )(?<!check my )(?<!check our )\banswer[*_]*\s*[:=：])",
    re.IGNORECASE | re.MULTILINE,
)
REASON = re.compile(  # what follows the 20 in "20 because 60 - 40 = 20"
    r"[\s,(—–-](?:because|since|as(?! many| much| an? )|where|given that|i\.e\.)\s|，?因为",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"\A(?:(?:approximately|approx\.|about|around|roughly|exactly|therefore|thus|then|indeed"
    r"|simply|equal to)\b,?|=>|[≈~:>•]|- (?=\D)|\s)+",
    re.IGNORECASE,
)
_BETWEEN_STATEMENTS = re.compile(  # between two boxes, it shows that they are not a list
    r"\d|\b(?:then|so|but|not?|wait|actually|finally|now|therefore|thus|hence|total|gives?)\b",
    re.IGNORECASE,
)
_NEW_QUESTION = re.compile(
    r"(?:^|(?<=[.!] ))[#*> ]*(?:\[(?:question|problem)\]|(?:(?:new|next|another) )?"
    r"(?:Q|question|problem|exercise|human|user|instruction|问题|题目) ?\d*[* ]*(?:[:：]|$))",
    re.IGNORECASE | re.MULTILINE,
)
_NEXT_LINE = re.compile(r"[*\s]*+.{0,500}")
_ITEM_START = re.compile(r"\A\s*(?:[-*•] |\d+[.)] (?=\w+ ?=))")  # of "- 19" or "1. x = 19"
_FIRST_ITEM = re.compile(r"1[.)]\** +\S|step 1\b", re.IGNORECASE)
_LATER_ITEM = re.compile(r"(?:\n|\. )[ *]*(\d+)[.)]\** ")
_BARE_QUESTION = re.compile(  # a line such as "Ivo has 4 hats and buys 7. How many has he?"
    r"^(?![^\w\n]*(?:wait|but|hmm|so|now|let)\b)(?=.*\d)(?=.*\b(?:how|what)\b).*\?[ \t]*$",
    re.IGNORECASE | re.MULTILINE,
)


class Statement(NamedTuple):
    """What follows a mark, or is inside it.

    Attributes:
        text: The words that give the answer, without markup and without the reason for it.
        start: Where the mark starts in the solution.
        end: Where those words end.
        kind: `box` for a boxed value; `label` after `A:` or `Answer:`, which may also open a whole
            solution; and otherwise `final`.
    """

    text: str
    start: int
    end: int
    kind: str


def final_answer(written: str) -> str:
    """Cut the gold answer out of a worked solution: `9-2=7. The answer is 7.` gives `7`.

    The answer is at the last mark, or else alone on the last line. A text without any working is
    the answer itself; if it has several lines, each is the value of one unknown, and they are
    joined by `; `.

    Raises:
        ProblemError: If the answer would have to be guessed.
    """
    solution = gold_solution(written)
    found = statements(solution)
    if solution != spoken_part(written) and all(statement.kind == "label" for statement in found):
        raise ProblemError("the answer goes on with another question; end it with '#### 18'")
    if not found:
        return _unmarked_answer(solution)
    boxes = [statement for statement in found if statement.kind == "box"]
    if boxes and (found[-1].kind == "box" or not re.search(r"\d", found[-1].text)):
        last_mark = max((other.start for other in found if other.kind != "box"), default=0)
        latest = [box for box in boxes if box.start > last_mark] or boxes
        if len({box.text for box in latest}) > 1:
            raise ProblemError("the answer has several boxed values; end it with '#### 78; 62'")
        return boxes[-1].text
    if not found[-1].text:
        raise ProblemError("the answer has no value after its last mark; end it with '#### 18'")
    return found[-1].text


def _unmarked_answer(solution: str) -> str:
    """Return the lines of a solution that are its values: all of them, or the one after working."""
    lines = [line.strip() for line in solution.splitlines() if line.strip()]
    if not lines:
        raise ProblemError("the answer has only a model's thinking; end it with '#### 18'")
    *working, last = lines
    if working and _follows_working(plain_text(last), plain_text(working[-1])):
        return plain_text(last)
    if len(solution) > limits.NUMBER_DIGITS and not all(map(_is_value, lines)):
        raise ProblemError("the answer is too long for a number; end a worked one with '#### 18'")
    return "; ".join(re.sub(r"\A\*\*(.+)\*\*\Z", r"\1", line) for line in lines)


def _follows_working(last: str, before: str) -> bool:
    """Tell whether a `last` line is the result of the one `before`, and not a second value."""
    is_bare = "=" not in last and ("=" in before or not re.search("[A-Za-z]", last))
    return is_bare and _is_value(last) and not _is_value(before)


def _is_value(line: str) -> bool:
    """Tell a line that only gives a value, such as `x = 19` or `20 shells`, from working."""
    if len(line.split()) <= 4 and not re.search(r"\d.*=", line):
        with suppress(ProblemError):
            return bool(parse_answer(line))
    return False


def gold_solution(written: str) -> str:
    """Remove any thinking and run-on from a gold answer, which is never cut before a mark."""
    spoken = spoken_part(written)
    first = _MARK.search(spoken) or re.search(r"\d", spoken)
    return _before_further_question(spoken, first.end() if first else 0, {})


def without_run_on(reply: str, question: str) -> str:
    """Cut a reply where a further question starts, but not where it restates its own.

    Args:
        reply: What a model wrote, without its thinking.
        question: The problem's text. Before a final answer, a question is only a further one if it
            has a number that is neither in this text nor earlier in the reply.
    """
    in_digits = " ".join(str(numeral.value) for numeral in find_numerals(question))
    known_from = dict.fromkeys(re.findall(r"\d+", f"{question} {in_digits}"), 0)
    for digits in re.finditer(r"\d+", reply):
        known_from.setdefault(digits[0], digits.start())
    first_digit = re.search(r"\d", reply)
    return _before_further_question(reply, first_digit.end() if first_digit else 0, known_from)


def _before_further_question(text: str, start: int, known_from: dict[str, int]) -> str:
    """Cut a text at a question that follows a final answer, or has a heading and a new number.

    Args:
        text: A reply or a worked solution.
        start: Where to start looking for a heading.
        known_from: For each run of digits, the place in the text from which it is not new.
    """
    first = next((mark for mark in _MARK.finditer(text) if mark.lastgroup != "label"), None)
    answered = _statement_at(first).end if first else len(text)
    bare = _BARE_QUESTION.search(text, answered)
    end = bare.start() if bare else len(text)
    for heading in _NEW_QUESTION.finditer(text, start, end):
        line = _NEXT_LINE.match(text, heading.end())
        numbers = re.findall(r"\d+", line[0]) if line else []
        is_new = any(known_from.get(digits, end) >= heading.end() for digits in numbers)
        if is_new or heading.end() > answered:
            return text[: heading.start()]
    return text[:end]


def statements(solution: str) -> list[Statement]:
    """List, in order, what stands at each mark of a `solution`."""
    return list(map(_statement_at, deque(_MARK.finditer(solution), _MOST_MARKS)))


def _statement_at(mark: re.Match[str]) -> Statement:
    if mark.lastgroup in ("box", "tag", "json"):
        text, end = mark[mark.lastgroup].strip("\"'"), mark.end()
    else:
        text, end = _after_mark(mark.string, mark.end())
    text = REASON.split(_LEAD_IN.sub("", plain_text(text)), maxsplit=1)[0]
    kind = mark.lastgroup if mark.lastgroup in ("box", "label") else "final"
    return Statement(text.strip().rstrip(",# "), mark.start(), end, kind)


def _after_mark(solution: str, start: int) -> tuple[str, int]:
    """Return the sentence that follows a mark, or the list of values below it, and its end.

    A mark that only heads numbered steps has no text.
    """
    following = solution[start : start + limits.TEXT_CHARACTERS]
    rest = re.sub(r"\A(?:[\s*_:]|\\\[|\$\$|#+ )+", "", following)
    start += len(following) - len(rest)
    is_below = "\n" in following[: len(following) - len(rest)]
    if is_below:
        lines = (_ITEM_START.sub("", line) for line in rest.split("\n"))
        values = list(takewhile(_is_value, map(plain_text, lines)))
        if len(values) > 1:
            return "; ".join(values), start + len("\n".join(rest.split("\n")[: len(values)]))
    is_item = is_below or rest[:1] != "1" or _LATER_ITEM.findall(rest)[:1] == ["2"]
    if is_item and _FIRST_ITEM.match(rest):  # but not the 1 of "Answer: 1. She has 3 - 2."
        return "", start
    sentence = SENTENCE_END.split(rest, maxsplit=1)[0]
    return sentence, start + len(sentence)


def boxes_side_by_side(solution: str, found: list[Statement]) -> Iterator[Statement]:
    """Yield the last of the statements `found` in a `solution`, then the boxes listed before it."""
    yield found[-1]
    for earlier, later in zip(found[-2::-1], found[::-1], strict=False):
        between = solution[earlier.end : later.start]
        is_apart = SENTENCE_END.search(between) or _BETWEEN_STATEMENTS.search(between)
        if is_apart or not earlier.kind == later.kind == "box":
            return
        yield earlier


def plain_text(text: str) -> str:
    r"""Remove Markdown's emphasis, and LaTeX's fonts and delimiters: `**\(7\)**` gives `7`."""
    text = re.sub(r"(?<![\d)])\*\*|\*\*(?![\d(])", "", text)  # but not "2**3"
    text = re.sub(r"__|`|</?(?:b|strong|em|p)>|<<[^<>]*>>", "", text)
    text = re.sub(r"\A\s*([*_])(.+)\1\s*\Z", r"\2", text)
    text = re.sub(r"\\[()\[\]]|\$\$|(?<!\\)\$(?![\d.])", "", text)
    signs = {r"\times": "×", r"\cdot": "×", r"\div": "÷", r"\approx": "≈", r"\%": "%"}
    for command, sign in signs.items():
        text = text.replace(command, sign)
    return " ".join(without_font_commands(text).split())

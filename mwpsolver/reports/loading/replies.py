"""Read the answer that an outside system's reply commits to, and compare it with the gold answer.

The reading never sees the gold value, so a reply is not right just because that number occurs in
it. A mark, such as `####`, announces an answer; see `files/notations/final_answers.py`.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from mwpsolver.files.notations.final_answers import (
    SENTENCE_END,
    Statement,
    boxes_side_by_side,
    plain_text,
    statements,
    without_run_on,
)
from mwpsolver.files.notations.model_output import spoken_part
from mwpsolver.problems.answers import NO_ANSWER_WORDS, Answer, Label, parse_answer
from mwpsolver.problems.tokens import find_numerals
from mwpsolver.support import limits
from mwpsolver.support.errors import ProblemError


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_DECLINES = _words(
    rf"(?:{NO_ANSWER_WORDS})(?![a-z])|\A\W*(?:none|null|n/a|unknown)\W*\Z"
    r"|\b(?:can ?not|can['’]t|unable to|impossible to|not possible to|no way to) "
    r"(?:\w+ )?(?:answer|solve|determine|calculate|compute|tell|know|say|find|help|provide)"
    r"|\b(?:not|n['’]t) (?:\w+ ){0,2}(?:enough|sufficient) (?:information|data|details)"
    r"|\bneed more information|\bI (?:do not|don['’]t) know"
)
_RETRACTS = _words(
    r"\b(?:actually|correction|oops|wait,? no|no,? wait|I (?:missed|forgot|misread)"
    r"|(?:made|was|is) an? (?:mistake|error)|(?:is|was|['’]s) (?:wrong|incorrect|not right))\b"
)
_ASIDE = _words(  # a sentence that follows the answer without changing it
    r"\W*(?:(?:double[- ])?check(?:ing)?|verif\w+|note|confidence|to (?:check|verify|confirm)"
    r"|let me know|(?:I )?hope|feel free|(?:this|that) (?:checks|matches|confirms))\b"
)
_EXPLANATION = _words(
    r"(?m)^\W*(?:explanation|reasoning|justification|here(?: is|['’]s) (?:how|why))"
)
_UNFINISHED = _words(
    r"\A\W*(?:let|suppose|assume|maybe|perhaps)\b"
    r"|(?:\b(?:the|an|by|to|of|and|or|with|from|is|are|we|then|plus|minus|times)|[-+×÷/=,:(])\s*\Z"
)
_GOES_ON = _words(r"\W*(?:first|next|then|now|step|let|wait|but|hmm)\b")
_BRACKETED_REMARK = re.compile(r"(?<=[\w%]) \((?!or\b)[^()]*\)(?!\s*[-+*/×÷=])")
_DENIED_BEFORE = _words(
    r"(?:\bnot|n['’]t|\bnever|\bthan|\binstead of|[<>≠])\s*(?:be |equal to )?[$£€]?\Z"
)
_DENIED_AFTER = _words(r"(?: \w+)? (?:is|was|would be) (?:wrong|incorrect|not)\b| or (?:more|less)")
_SIDE_CLAUSE = _words(  # up to the number, a clause that gives a circumstance and not the result
    r"\b(?:after|before|if|when|because|since|although|given)\b(?:(?!\bis\b|\bare\b)[^,;:])*\Z"
)
_PREPOSITION = _words(
    r"\b(?:for|from|with|in|over|per|at|on|each|every|all|across|during|among|the|his|her|their)"
    r" [$£€]?\Z"
)
_LINK = _words(  # what joins the numbers of "18 or 20", "2 hours and 30 minutes" or "9 * 2"
    r"\s*(?:(?:[a-z]+\s*)?(?:[-–+*/×÷^;]|,? ?\(?\b(?:and|or(?: \w+)?)\b|,)?|to)\s*[$£€]?"
)


class _Mention(NamedTuple):
    """A number in a sentence, with the text before it, its own text, and the text after it."""

    value: Fraction
    before: str
    written: str
    after: str


def read_reply(reply: str, question: str = "", unknowns: int = 1) -> Answer:
    """Read the answer of a reply: what stands at its last mark, or else its closing sentence.

    Args:
        reply: A number, or all that a language model wrote.
        question: The problem's text, to tell the numbers that a sentence repeats from its result.
        unknowns: How many values the problem asks for.

    Returns:
        The answer, which has no labels if the reply is empty or declines.

    Raises:
        ProblemError: If the reply commits to no number.
    """
    if not reply.strip():
        return Answer(())
    return _Reader(question, max(unknowns, 1)).read(without_run_on(spoken_part(reply)))


@dataclass(frozen=True)
class _Reader:
    """The reader of replies to one question, which asks for `unknowns` values."""

    question: str
    unknowns: int

    def read(self, reply: str) -> Answer:
        """Read a reply that has no thinking and no run-on."""
        found = statements(reply)
        while found and not _gives_answer(found[-1].text):
            found.pop()
        if not found:
            return self._closing_sentence(reply)
        last = found[-1]
        rest = reply[last.end :]
        if (retraction := _RETRACTS.search(rest)) and _gives_answer(rest[retraction.start() :]):
            return self._closing_sentence(rest[retraction.start() :])
        if last.kind == "box":
            return self._boxes(reply, found)
        if last.kind == "label" and not re.fullmatch(r"\W*[\d.,/ ]+(?:%| \w+)?", last.text):
            solution = _EXPLANATION.split(rest, maxsplit=1)[0]
            if re.search(r"\d", solution):  # the label opens a whole solution
                return self._closing_sentence(f"{last.text}{solution}")
        return self._sentence(last.text)

    def _boxes(self, reply: str, found: list[Statement]) -> Answer:
        """Read the last box with those beside it, or one box for each unknown."""
        boxes = list(boxes_side_by_side(reply, found))
        answers = [self._sentence(box.text) for box in boxes]
        if len(answers) == len(answers[0].labels) == 1:
            boxes = [box for box in found if box.kind == "box"][-self.unknowns :]
            answers = [self._sentence(box.text) for box in boxes]
        if self.unknowns == 1:
            answers = list(dict.fromkeys(answers))
        return Answer(tuple(label for answer in answers for label in answer.labels))

    def _closing_sentence(self, reply: str) -> Answer:
        """Read the last sentence that has a number or declines, unless the reply is cut off."""
        with suppress(ProblemError):
            if len(lines := reply.split("\n")) == self.unknowns > 1:
                return parse_answer(lines)
        pieces = SENTENCE_END.split(re.sub(r"([?？])", "\\1\n", reply))
        for sentence in reversed(pieces):
            text = plain_text(sentence)
            if _ASIDE.match(text) or text.endswith(("?", "？")):
                continue
            if _UNFINISHED.search(text) and not _DECLINES.search(text):
                break
            if _gives_answer(text):
                bold = re.findall(r"\*\*([^*]*\d[^*]*)\*\*(?![^*]*=)", sentence)
                is_stressed = len(bold) == self.unknowns == 1 and not re.search(r"\bor\b|not", text)
                return self._sentence(plain_text(bold[0]) if is_stressed else text)
            if _GOES_ON.match(text):
                break
        raise ProblemError("the reply gives no answer")

    def _sentence(self, text: str) -> Answer:
        """Read the result that one sentence states."""
        if len(text) > limits.TEXT_CHARACTERS:
            raise ProblemError("the reply's last sentence is too long")
        if _DECLINES.search(text):
            return Answer(())
        if _mentions(without_remarks := _BRACKETED_REMARK.sub("", text)):
            text = without_remarks
        with suppress(ProblemError):
            if not _DENIED_AFTER.search(text) and not re.search("=.*=", text):
                return parse_answer(text)
        mentions = [
            mention
            for mention in _mentions(text)
            if not (_DENIED_BEFORE.search(mention.before) or _DENIED_AFTER.match(mention.after))
        ]
        if not mentions:
            raise ProblemError("the reply gives no answer")
        given = {numeral.value for numeral in find_numerals(self.question)}
        tests: list[Callable[[_Mention], object]] = [
            lambda mention: not _SIDE_CLAUSE.search(mention.before),
            lambda mention: not re.search("[=≈]", mention.after) or _is_named(mention),
            lambda mention: mention.value not in given,
            lambda mention: not _PREPOSITION.search(mention.before),
        ]
        for may_be_result in tests:
            if len(mentions) > self.unknowns:
                mentions = _narrowed(mentions, may_be_result)
        labels = [self._label(mention) for mention in mentions]
        return Answer(tuple(dict.fromkeys(labels) if len(labels) > self.unknowns else labels))

    def _label(self, mention: _Mention) -> Label:
        """Read a number with the word after it, which may change it, as in `18k` or `2 dozen`.

        A word that the question has, as in "How many dozen?", is only its unit.
        """
        suffix = re.split(r"[,;:!?)\]\"”，]|(?<=.) ", mention.after, maxsplit=1)[0]
        word = suffix.strip().lower()
        is_unit = suffix in (" a", " not") or (len(word) > 2 and word in self.question.lower())
        if re.search(r"[\\√^]\w*[{(]?\Z", mention.before):  # as in \sqrt{18}
            raise ProblemError("the reply's number is part of a formula")
        return parse_answer(mention.written + ("" if is_unit else suffix)).labels[0]


def _gives_answer(text: str) -> bool:
    """Tell whether a text has a number, or says that there is none to give."""
    text = text[-limits.TEXT_CHARACTERS :]
    return bool(re.search(r"\d|\A\[\]\Z", text) or _DECLINES.search(text) or _mentions(text))


def _mentions(text: str) -> list[_Mention]:
    """Find the numbers of a sentence. Those in words count only where there are none in digits."""
    mentions = [
        _Mention(value, text[:start], text[start:end], text[end:])
        for start, end, value, *_ in find_numerals(text)
    ]
    return [mention for mention in mentions if re.search(r"\d", mention.written)] or mentions


def _is_named(mention: _Mention) -> bool:
    """Tell whether a number is one unknown's value in a list, like 19 in `x = 19 and y = 11`."""
    return bool(mention.before.endswith("= ") and re.match(r"(?:,| and) [a-z] =", mention.after))


def _narrowed(mentions: list[_Mention], test: Callable[[_Mention], object]) -> list[_Mention]:
    """Keep the numbers that pass a test, if any do. Those of a list or a sum go or stay as one."""
    groups = [[mentions[0]]]
    for earlier, later in pairwise(mentions):
        between = later.before[len(earlier.before + earlier.written) :]
        if _LINK.fullmatch(between) and not re.fullmatch(r" [a-z]+(?<!s) [$£€]?", between):
            groups[-1].append(later)
        else:
            groups.append([later])
    return [mention for group in groups if any(map(test, group)) for mention in group] or mentions


def is_right(given: Answer, gold: Answer) -> bool:
    """Tell whether the answer `given` in a reply is the `gold` one.

    `60%` is right for 0.6, and for a gold 60 that leaves out the sign. Where both have the sign
    they must be the same percentage, so that `0.6%` is wrong for `60%`.
    """
    values = [unrounded(label.value) for label in given.labels]
    if not given.has_percent:
        return gold.matches(values)
    if gold.has_percent:
        return gold.without_percent().matches(values)
    return gold.matches(values) or gold.matches([unrounded(label.figure) for label in given.labels])


def unrounded(value: Fraction) -> Fraction:
    """Recover the fraction behind a printed float: 0.3333333333333333 gives 1/3, but 0.33 stays."""
    nearest = value.limit_denominator(10**6)
    return nearest if abs(nearest - value) <= abs(value) / 10**15 else value

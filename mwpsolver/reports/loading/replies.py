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
    REASON,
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
    rf"(?:{NO_ANSWER_WORDS})(?![a-z]| key)|\A\W*(?:none|null|n/a)\W*\Z|\Aunknown\b"
    r"|\b(?:can ?not|can['’]t|unable to|impossible to|not possible to|no way to) "
    r"(?:\w+ )?(?:answer|solve|determine|calculate|compute|tell|know|say|find|help|provide)"
    r"|\b(?:not|n['’]t) (?:\w+ ){0,2}(?:enough|sufficient) (?:information|data|details)"
    r"|\bneed more information|missing information|\bI (?:do not|don['’]t) know"
)
_LACKS = _words(  # this declines only where no result follows
    r"(?:\bnot|n['’]t) (?:say|state|specify|specified|provide|give|mention|tell)"
)
_DISOWNS = _words(
    r"\b(?:wait,? no|no,? wait|(?:that|this|it)(?: is| was|['’]s) (?:wrong|incorrect|not right))\b"
)
_RECONSIDERS = _words(
    rf"{_DISOWNS.pattern}|\b(?:actually|correction|oops|re-?(?:do|compute|calculate)"
    r"|I (?:missed|forgot|misread)|(?:made|was|is) an? (?:mistake|error))\b"
)
_ASIDE = _words(  # a sentence that follows the answer without changing it
    r"\W*(?:(?:[a-z'’,]+ ){0,4}(?:double[- ])?(?:check(?:ing)?|verify|verification|confirm)\b.*:"
    r"|(?:to (?:check|verify)|note|confidence|let me know|(?:I )?hope|feel free|would you|what else"
    r"|do you|(?:this|that) (?:checks|matches|confirms))\b)"
)
_EXPLANATION = _words(
    r"(?m)^[^\w\n]*(?:explanation|reasoning|justification|here(?: is|['’]s) (?:how|why))"
)
_UNFINISHED = _words(  # a sentence that sets out, asks, or breaks off
    r"\A\W*(?:first\b|(?:let|suppose|assume|maybe|perhaps|step|error)\b[^=]*\Z)|\A[^=]*[?？]\Z"
    r"|(?:\b(?:the|an|by|to|of|and|or|from|is|are|we|plus|minus)|\w ?[-+×÷/=:(])\s*\Z"
)
_CONCLUDES = _words(r"\A(?!\W*(?:if|assuming)\b).*(?:=|\b(?:so|therefore|thus|hence)\b)")
_LONE_NUMBER = re.compile(r"[*$£€-]*\d[\d,]*(?:\.\d+)?%?\**(?=[ \t\r]*\n\s*[^\W\d])")
_CONCLUSION = _words(r"[,;]? (?:so|therefore|thus|hence|meaning|which (?:means|gives|makes))\b")
_RESULT = _words(r"[=≈]|\b(?:round(?:s|ed|ing)?(?: up| down| off)?|simplifies) to\b|\bequals\b")
_GOES_ON = _words(r"\W*(?:first|next|then|now|step|let|wait|but|hmm)\b")
_BRACKETED_REMARK = re.compile(r"(?<=[\w%]) \((?!or\b)[^()]*\)(?!\s*[-+*/×÷=])")
_DENIED_BEFORE = _words(
    r"(?:\bnot|n['’]t|\bnever|\bthan|\binstead of|\bat most|n['’]t think[a-z'’ ]*|(?<![=-])[<>≠])\s*(?:be |equal to )?[$£€]?\Z"
)
_DENIED_AFTER = _words(r"(?: \w+)? (?:is|was|would be) (?:wrong|incorrect|not)\b| or (?:more|less)")
_SIDE_CLAUSE = _words(  # up to the number, a clause that gives a circumstance and not the result
    r"\b(?:after|before|if|when|because|since|although|given|which|so|by [a-z]+ing)\b(?:(?!\bis\b|\bare\b)[^,;:])*\Z"
)
_PREPOSITION = _words(
    r"\b(?:for|from|with|in|over|per|at|on|each|every|all|across|during|among|the|th[eo]se|his|her|their)"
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
        found = [statement for statement in statements(reply) if _gives_answer(statement.text)]
        if not found and (first_line := _LONE_NUMBER.match(reply)):  # the working comes after it
            found = [Statement(plain_text(first_line[0]), 0, first_line.end(), "final")]
        if not found:
            return self._closing_sentence(reply)
        last = found[-1]
        rest = reply[last.end :]
        if second_thought := _RECONSIDERS.search(rest):
            with suppress(ProblemError):
                return self._closing_sentence(rest[second_thought.start() :])
            if _DISOWNS.search(rest):
                raise ProblemError("the reply takes its answer back")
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
        if re.fullmatch(r"[-\d.,/%]+(?:\s*\n\s*[-\d.,/%]+)+", reply):  # a value on each line
            return parse_answer(reply.split())
        unnumbered = re.sub(r"(?m)^[ \t]*\d+[.)] ", "", reply)
        sentences = SENTENCE_END.split(re.sub(r"([?？])", "\\1\n", unnumbered))
        while sentences:
            sentence = sentences.pop()
            text = plain_text(sentence)
            if _ASIDE.match(text):
                continue
            if _UNFINISHED.search(text) and not _DECLINES.search(text):
                break
            if _gives_answer(text):
                has_declined = any(map(_declines_for_good, sentences)) or _LACKS.search(text)
                if has_declined and not _CONCLUDES.match(text):
                    return Answer(())
                return self._sentence(_stressed(sentence) or _conclusion(text))
            if _GOES_ON.match(text):
                break
        if _LACKS.search(reply) and not re.search(r"\d", reply):
            return Answer(())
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
            if not _DENIED_AFTER.search(text):
                return parse_answer(text)
        text = _result(text) or text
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
            lambda mention: _RESULT.fullmatch(mention.before.strip(" $£€")),
            lambda mention: mention.value not in given,
            self._has_unit_asked_for,
            lambda mention: not _PREPOSITION.search(mention.before),
        ]
        for may_be_result in tests:
            if len(mentions) > self.unknowns:
                mentions = _narrowed(mentions, may_be_result)
        labels = [self._label(mention) for mention in mentions]
        return Answer(tuple(dict.fromkeys(labels) if len(labels) > self.unknowns else labels))

    def _has_unit_asked_for(self, mention: _Mention) -> bool:
        """Tell whether a number counts what "How many eggs" names, or is money for "How much"."""
        if counted := re.findall(r"(?i)how many (?:more )?(\w+)", self.question):
            return counted[-1] in mention.after.split()[:2]
        return "$" in self.question and mention.before.endswith("$")

    def _label(self, mention: _Mention) -> Label:
        """Read a number with the word after it, which may change it, as in `18k` or `2 dozen`.

        A word that the question has, as in "How many dozen?", is only its unit.
        """
        suffix = re.split(
            r"[,;:!?)\]\"”，=]| [$\d]|-(?=[a-z]{2})|(?<=.) ", mention.after, maxsplit=1
        )[0]
        word = suffix.strip().lower()
        is_unit = suffix in (" a", " not") or (len(word) > 2 and word in self.question.lower())
        if re.search(r"[\\√^]\w*[{(]?\Z", mention.before):  # as in \sqrt{18}
            raise ProblemError("the reply's number is part of a formula")
        return parse_answer(mention.written + ("" if is_unit else suffix)).labels[0]


def _gives_answer(text: str) -> bool:
    """Tell whether a text has a number, or says that there is none to give."""
    text = text[-limits.TEXT_CHARACTERS :]
    return bool(re.search(r"\d|\A\[\]\Z", text) or _DECLINES.search(text) or _mentions(text))


def _declines_for_good(sentence: str) -> bool:
    """Tell whether a sentence declines to answer, and does not go on with "but"."""
    declining = _DECLINES.search(sentence)
    return bool(declining and not re.search(r"\bbut\b", sentence[declining.end() :]))


def _mentions(text: str) -> list[_Mention]:
    """Find the numbers of a sentence. Those in words count only where there are none in digits."""
    mentions = [
        _Mention(value, text[:start], text[start:end], text[end:])
        for start, end, value, *_ in find_numerals(text)
    ]
    return [mention for mention in mentions if re.search(r"\d", mention.written)] or mentions


def _stressed(sentence: str) -> str | None:
    """Return the one number that a sentence has in bold, unless a hedge or a result follows."""
    bold = re.findall(r"\*\*([^*]*\d[^*]*)\*\*", sentence)
    after = sentence.rpartition("**")[2]
    if (
        len(bold) != 1
        or re.match(r"\W*step|.*:\Z", bold[0], re.IGNORECASE)
        or _RESULT.search(after)
    ):
        return None
    is_hedged = re.search(r"\b(?:or|not|and|than|between|after)\b|n['’]t", sentence)
    return None if is_hedged else plain_text(bold[0])


def _conclusion(sentence: str) -> str:
    """Cut a sentence down to what it concludes: after "so", and before "because"."""
    *_, last = sentence, *filter(_gives_answer, _CONCLUSION.split(sentence))
    claim = REASON.split(last, maxsplit=1)[0]
    return (
        claim if _gives_answer(claim) and not re.search(r"[,:] ", last[len(claim) + 1 :]) else last
    )


def _result(text: str) -> str | None:
    """Return the end of a calculation, from its last `=`, or the values of `x = 19 and y = 11`."""
    if (
        len(
            named := re.findall(
                r"(?:\A|[,;:]|\b[a-z]{2,}) ?\b[a-z] = ([^=]+?)(?=,? and |[,;] |\Z)", text
            )
        )
        > 1
    ):
        return " and ".join(named)
    endings = (text[sign.start() :] for sign in reversed(list(_RESULT.finditer(text))))
    return next((ending for ending in endings if re.search(r"\d", ending)), None)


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

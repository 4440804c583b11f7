"""Read the result that one sentence of a reply states, among the other numbers that it has."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from mwpsolver.files.notations.final_answers import (
    REASON,
    plain_text,
)
from mwpsolver.problems.answers import NO_ANSWER_WORDS, Answer, Label, parse_answer
from mwpsolver.problems.tokens import find_numerals
from mwpsolver.support import limits
from mwpsolver.support.errors import ProblemError


def pattern(source: str) -> re.Pattern[str]:
    """Compile a regular expression from its `source`, to match words in any case."""
    return re.compile(source, re.IGNORECASE)


DECLINES = pattern(
    rf"(?<!not )(?:{NO_ANSWER_WORDS})(?![a-z]| key)|\A\W*(?:none|null|n/a)\W*\Z|\Aunknown\b"
    r"|(?:(?:\A\W*|[,:] |\bso |\b(?:I|we|you|one)(?:\W\w+){0,2} )(?:can ?not|can['’]t|unable to)"
    r"|\b(?:impossible|not possible|no way) to) "  # but not "Tom can't find 5 of them"
    r"(?:\w+ )?(?:answer|solve|determine|calculate|compute|tell|know|say|find|help|provide)"
    r"|\b(?:not|n['’]t) (?:\w+ ){0,2}(?:enough|sufficient) (?:information|data|details)"
    r"|(?<!not )(?<!n['’]t )(?<!no )(?<!any )\b(?:need more|missing) information"
    r"|\bI (?:do not|don['’]t) know"
)
"""Matches the words with which a reply gives no answer on purpose."""

_CARRIES_ON = pattern(r"(?:\bbut|, and) (?!.*\b(?:if|know|only|not)\b)")
_COMPARISON = pattern(
    r" (?:\w+ )?(?:more|less|fewer|[a-z]+er) (?:\w+ )?than\b"
)  # of "12 more than"
_ASKS_DIFFERENCE = pattern(r"\bhow (?:many|much) (?:\w+ )?(?:more|less|[a-z]+er)\b|\bdifference\b")
_CONCLUSION = pattern(r"[,;]? (?:so|therefore|thus|hence|meaning|which (?:means|gives|makes))\b")
_RESULT = pattern(r"[=≈]|\b(?:round(?:s|ed|ing)?(?: up| down| off)?|simplifies) to\b|\bequals\b")
_NAMED_VALUE = re.compile(  # "x = 19" and "y = 11" in "So x = 19 and y = 11"
    r"(?:\A|[,;:]|\b[a-z]{2,}) ?\b[a-z] = ([^=]+?)(?=,? and |[,;] |\Z)"
)
_HEDGE = re.compile(r"\b(?:or|not|and|than|between|after)\b|n['’]t")
_SUFFIX_END = re.compile(r"[,;:!?)\]\"”，=]| [$\d]|-(?=[a-z]{2})|(?<=.) ")  # after at most one word
_BRACKETED_REMARK = re.compile(r"(?<=[\w%]) \((?!or\b)[^()]*\)(?!\s*[-+*/×÷=])")
_DENIED_BEFORE = pattern(
    r"(?:\bnot|n['’]t|\bnever|\bthan|\binstead of|\bat most|n['’]t think[a-z'’ ]*"
    r"|(?<![=-])[<>≠])\s*(?:be |equal to )?[$£€]?\Z"
)
_DENIED_AFTER = pattern(
    r"(?: \w+)? (?:is|was|would be) (?:wrong|incorrect|not)\b| or (?:more|less)"
)
_SIDE_CLAUSE = pattern(  # up to the number, a clause that gives a circumstance and not the result
    r"\b(?:after|before|if|when|because|since|although|given|assuming|which|so|by [a-z]+ing)\b"
    r"(?:(?!\bis\b|\bare\b)[^,;:])*\Z"
)
_PREPOSITION = pattern(
    r"\b(?:for|from|with|in|over|per|at|on|each|every|all|across|during|among"
    r"|the|th[eo]se|his|her|their) [$£€]?\Z"
)
_LINK = pattern(  # what joins the numbers of "18 or 20", "2 hours and 30 minutes" or "9 * 2"
    r"\s*(?:(?:[a-z]+\s*)?(?:[-–+*/×÷^;]|,? ?\(?\b(?:and|or(?: \w+)?)\b|,)?|to)\s*[$£€]?"
)


class _Mention(NamedTuple):
    """A number in a sentence, with the text before it, its own text, and the text after it."""

    value: Fraction
    before: str
    written: str
    after: str


@dataclass(frozen=True)
class SentenceReader:
    """A reader of the sentences that reply to one problem.

    Args:
        question: The problem's text, to tell the numbers that a sentence repeats from its result.
        unknowns: How many values the problem asks for.
    """

    question: str
    unknowns: int

    @cached_property
    def given(self) -> set[Fraction]:
        """The numbers that the problem gives."""
        return {numeral.value for numeral in find_numerals(self.question)}

    def read(self, text: str) -> Answer:
        """Read the result that `text` states, or raise `ProblemError` if it has none."""
        if len(text) > limits.TEXT_CHARACTERS:
            raise ProblemError("the reply's last sentence is too long")
        if declining := DECLINES.search(text):
            text = self.answer_after(declining)
            if not text:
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
        asks_difference = bool(_ASKS_DIFFERENCE.search(self.question))
        # The signs of a result, the surest first. They apply while too many numbers are left.
        tests: list[Callable[[_Mention], object]] = [
            lambda mention: not _SIDE_CLAUSE.search(mention.before),
            lambda mention: _RESULT.fullmatch(mention.before.strip(" $£€")),
            lambda mention: mention.value not in self.given,
            lambda mention: bool(_COMPARISON.match(mention.after)) == asks_difference,
            self._has_unit_asked_for,
            lambda mention: not _PREPOSITION.search(mention.before),
        ]
        for may_be_result in tests:
            if len(mentions) > self.unknowns:
                mentions = _narrowed(mentions, may_be_result)
        labels = [self._label(mention) for mention in mentions]
        return Answer(tuple(dict.fromkeys(labels) if len(labels) > self.unknowns else labels))

    def has_new_number(self, text: str) -> bool:
        """Tell whether a `text` has a number in digits that the problem does not give."""
        return any(
            mention.value not in self.given and re.search(r"\d", mention.written)
            for mention in _mentions(text[-limits.TEXT_CHARACTERS :])
        )

    def answer_after(self, doubt: re.Match[str]) -> str:
        """Return any clause that answers in spite of a `doubt`, as in "but it is 70"."""
        turn = _CARRIES_ON.search(doubt.string, doubt.end())
        clause = doubt.string[turn.end() :] if turn else ""
        return clause if self.has_new_number(clause) and not DECLINES.search(clause) else ""

    def _has_unit_asked_for(self, mention: _Mention) -> bool:
        """Tell whether a number counts what "How many eggs" names, or is money for "How much"."""
        if counted := re.findall(r"(?i)how many (?:more )?(\w+)", self.question):
            return counted[-1] in mention.after.split()[:2]
        return "$" in self.question and mention.before.endswith("$")

    def _label(self, mention: _Mention) -> Label:
        """Read a number with the word after it, which may change it, as in `18k` or `2 dozen`.

        A word that the question has, as in "How many dozen?", is only its unit.
        """
        suffix = _SUFFIX_END.split(mention.after, maxsplit=1)[0]
        word = suffix.strip().lower()
        is_unit = suffix in (" a", " not") or (len(word) > 2 and word in self.question.lower())
        if re.search(r"[\\√^]\w*[{(]?\Z", mention.before):  # as in \sqrt{18}
            raise ProblemError("the reply's number is part of a formula")
        return parse_answer(mention.written + ("" if is_unit else suffix)).labels[0]


def gives_answer(text: str) -> bool:
    """Tell whether a `text` has a number, or says that there is none to give."""
    text = text[-limits.TEXT_CHARACTERS :]
    return bool(re.search(r"\d|\A\[\]\Z", text) or DECLINES.search(text) or _mentions(text))


def _mentions(text: str) -> list[_Mention]:
    """Find the numbers of a sentence. Those in words count only where there are none in digits."""
    mentions = [
        _Mention(value, text[:start], text[start:end], text[end:])
        for start, end, value, *_ in find_numerals(text)
    ]
    return [mention for mention in mentions if re.search(r"\d", mention.written)] or mentions


def main_claim(sentence: str) -> str:
    """Cut a `sentence` down to its one number in bold, or to what it concludes, without markup.

    The conclusion comes after "so", and before "because".
    """
    bold = re.findall(r"\*\*([^*]*\d[^*]*)\*\*", sentence)
    has_later_result = _RESULT.search(sentence.rpartition("**")[2])
    if len(bold) == 1 and not (
        bold[0].endswith(":") or has_later_result or _HEDGE.search(sentence)
    ):
        return plain_text(bold[0])
    text = plain_text(sentence)
    *_, conclusion = text, *filter(gives_answer, _CONCLUSION.split(text))
    claim = REASON.split(conclusion, maxsplit=1)[0]
    goes_on = re.search(
        r"[,:] ", conclusion[len(claim) + 1 :]
    )  # "On day 2, as it rains, she has 3"
    return claim if gives_answer(claim) and not goes_on else conclusion


def _result(text: str) -> str | None:
    """Return the end of a calculation, from its last `=`, or the values of `x = 19 and y = 11`."""
    if len(named := _NAMED_VALUE.findall(text)) > 1:
        return " and ".join(named)
    endings = (text[sign.start() :] for sign in reversed(list(_RESULT.finditer(text))))
    return next((ending for ending in endings if re.search(r"\d", ending)), None)


def _narrowed(mentions: list[_Mention], test: Callable[[_Mention], object]) -> list[_Mention]:
    """Keep the numbers that pass a test, if any do. Those of a list or a sum go or stay as one."""
    groups = [[mentions[0]]]
    for earlier, later in pairwise(mentions):
        between = later.before[len(earlier.before + earlier.written) :]
        is_other_word = re.fullmatch(
            r" (?!or |and |to )[a-z]+(?<!s) [$£€]?", between
        )  # "9 for $18"
        is_remark = between.endswith(", ") and _COMPARISON.match(later.after)
        if _LINK.fullmatch(between) and not (is_other_word or is_remark):
            groups[-1].append(later)
        else:
            groups.append([later])
    return [mention for group in groups if any(map(test, group)) for mention in group] or mentions

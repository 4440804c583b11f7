"""Read the answer that an outside system's reply commits to, and compare it with the gold answer.

The reading never sees the gold value, so a reply is not right just because that number occurs in
it. A mark, such as `####`, announces an answer; see `files/notations/final_answers.py`.
"""

import re
from contextlib import suppress
from fractions import Fraction

from mwpsolver.files.notations.final_answers import (
    SENTENCE_END,
    Statement,
    boxes_side_by_side,
    plain_text,
    statements,
    without_run_on,
)
from mwpsolver.files.notations.model_output import spoken_part
from mwpsolver.problems.answers import Answer, parse_answer
from mwpsolver.reports.loading.reply_sentences import (
    DECLINES,
    SentenceReader,
    gives_answer,
    main_claim,
    pattern,
)
from mwpsolver.support.errors import ProblemError

_LACKS = pattern(  # this declines only where no result follows
    r"\b(?:problem|question|prompt|text|it|you)(?: \w+){1,2}(?: not|n['’]t) "
    r"(?:say|state|specify|provide|give|mention|tell)\b"
    r"|(?:\bnot|n['’]t) (?:specified|stated|provided|mentioned|given)\b(?! (?:away|out|to|any)\b)"
)
_IS_WRONG = r"(?:that|this|it)(?: is| was|['’]s) (?:wrong|incorrect|not right)"
_DISOWNS = pattern(  # after another number, a plain "that is wrong" is about that number
    rf"\b(?:no,? wait|(?:wait|hmm|actually),? (?:no(?=[,.!:])|{_IS_WRONG}))\b|\A\D*?\b{_IS_WRONG}"
)
_RETRACTS = pattern(
    rf"{_DISOWNS.pattern}|\b(?:oops\b|correction\**:|I (?:have )?made an? (?:mistake|error)"
    r"|I (?:missed|forgot|misread|miscalculated)\b(?! to (?:mention|say|note))"
    r"|let me re-?(?:do|compute|calculate)\b"
    r"|(?<!\w )(?:actually|wait),? (?=(?:[a-z'’]+ ){0,3}[$£€*-]*\d))"
)
_OTHER_GUESS = pattern(  # right after an answer: "Or it could be 48."
    r"\W*(?:(?:(?:or|but|alternatively),? )?(?:(?:it|the answer) (?:could|might|may) (?:also )?be"
    r"|maybe|perhaps|possibly)|(?-i:Or)) [$£€*-]*\d"
)
_WHAT_IF = pattern(r"\bif\b[^.\n]{0,200}\banswer would be")
_ASIDE = pattern(  # a sentence that follows the answer without changing it
    r"\W*(?:(?:[a-z'’,]+ ){0,4}(?:double[- ])?(?:check(?:ing)?|verify|verification|confirm)\b.*:"
    r"|(?:to (?:check|verify)|note|confidence|let me know|(?:I )?hope|feel free|would you|what else"
    r"|do you|(?:this|that) (?:checks|matches|confirms))\b)"
)
_EXPLANATION = pattern(
    r"(?m)^[^\w\n]*(?:explanation|reasoning|justification|here(?: is|['’]s) (?:how|why)"
    r"|(?:steps|step[- ]by[- ]step|working|breakdown|calculation|why)[*: \r]*(?::|$))"
)
_UNFINISHED = pattern(  # a sentence that sets out, guesses, asks, or breaks off
    r"\A\W*(?:first(?:,| we| I)|(?:let|suppose|assume|maybe|perhaps|or|error)\b[^=]*\Z)"
    r"|\A[^=]*[?？]\Z"
    r"|(?:\b(?:the|an|by|to|of|and|or|from|is|are|we|plus|minus)|\w ?[-+×÷/=:(])\s*\Z"
)
_BREAKS_OFF = pattern(  # the end of a reply whose last clause never comes to its number
    r"(?:,|\b(?:so|then|therefore|thus))(?: [a-z]+){0,3} (?:has|have|had|be|gets?|needs?)\Z"
    r"|\b(?:so|therefore|thus|leaving)(?: he| she| they| it)?,?\Z"
)
_CONCLUDES = pattern(r"\A(?!\W*(?:if|assuming)\b).*(?:=|\b(?:so|therefore|thus|hence)\b)")
_WORKS_OUT = pattern(r"(?:=|\b(?:so|therefore|thus|hence)\b)[^.\n]{0,200}\d")
_LONE_NUMBER = re.compile(r"[*$£€-]*\d[\d,]*(?:\.\d+)?%?\**(?=[ \t\r]*\n\s*[^\W\d])")
_GOES_ON = pattern(r"\W*(?:first|next|then|now|step|let|wait|but|hmm)\b")
_NUMBER_WITH_UNIT = re.compile(r"\W*[\d.,/ ]+%?(?: (?!(?:is|are|was|were)\b)[a-z/]+){0,3}")
_NUMBERING = pattern(r"(?m)^[ \t#*]*(?:\d+[.)]\** |step \d+[:.*]*)")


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
    reader = SentenceReader(question, max(unknowns, 1))
    return _read(without_run_on(spoken_part(reply), question), reader)


def _read(reply: str, reader: SentenceReader) -> Answer:
    """Read a reply that has no thinking and no run-on."""
    found = [statement for statement in statements(reply) if gives_answer(statement.text)]
    if not found and (first_line := _LONE_NUMBER.match(reply)):  # the working comes after it
        found = [Statement(plain_text(first_line[0]), 0, first_line.end(), "final")]
    if not found:
        return _closing_sentence(_without_explanation(reply, reader), reader)
    while len(found) > 1 and _WHAT_IF.search(reply, found[-2].end, found[-1].end):
        found.pop()
    last = found[-1]
    rest = reply[last.end :]
    if retraction := _RETRACTS.search(rest):
        with suppress(ProblemError):
            revised = _closing_sentence(rest[retraction.end() :], reader)
            if _DISOWNS.search(rest) or not revised.labels or set(revised.values) - reader.given:
                return revised
        if _DISOWNS.search(rest):
            raise ProblemError("the reply takes its answer back")
    if _OTHER_GUESS.match(rest):
        raise ProblemError("the reply offers several answers")
    if last.kind == "box":
        return _boxes(reply, found, reader)
    if last.kind == "label" and not _NUMBER_WITH_UNIT.fullmatch(last.text.split(", so ")[0]):
        return _after_label(last.text, rest, reader)
    return reader.read(last.text)


def _after_label(sentence: str, rest: str, reader: SentenceReader) -> Answer:
    """Read the `sentence` after `Answer:`, unless the `rest` of the reply works on from it."""
    if reader.has_new_number(sentence):
        rest = _EXPLANATION.split(rest, maxsplit=1)[0]
    working = _NUMBERING.sub("", re.sub(r"(?m)^[^\w\n]*If .*\bwould\b.*", "", rest))
    if _WORKS_OUT.search(working) or reader.has_new_number(working):
        return _closing_sentence(sentence + working, reader)
    claim = main_claim(sentence)
    return reader.read(claim if reader.has_new_number(claim) else sentence)


def _without_explanation(reply: str, reader: SentenceReader) -> str:
    """Keep only the first line of a reply, if it has a result and an explanation follows it."""
    opening = _EXPLANATION.split(reply, maxsplit=1)[0].strip()
    is_working = re.search(r"[\n=]|[:?]\Z", opening) or _GOES_ON.match(opening)
    return opening if not is_working and reader.has_new_number(opening) else reply


def _boxes(reply: str, found: list[Statement], reader: SentenceReader) -> Answer:
    """Read the last box with those beside it, or one box for each unknown."""
    boxes = list(boxes_side_by_side(reply, found))
    answers = [reader.read(box.text) for box in boxes]
    if len(answers) == len(answers[0].labels) == 1:
        boxes = [box for box in found if box.kind == "box"][-reader.unknowns :]
        answers = [reader.read(box.text) for box in boxes]
    if reader.unknowns == 1:
        answers = list(dict.fromkeys(answers))
    return Answer(tuple(label for answer in answers for label in answer.labels))


def _closing_sentence(reply: str, reader: SentenceReader) -> Answer:
    """Read the last sentence that has a number or declines, unless the reply is cut off."""
    if re.fullmatch(r"[-\d.,/%]+(?:[ \t\r]*\n\s*[-\d.,/%]+)+", reply):  # a value on each line
        return parse_answer(reply.split())
    if _BREAKS_OFF.search(reply.rstrip()[-100:]):
        raise ProblemError("the reply is cut off")
    sentences = SENTENCE_END.split(re.sub(r"([?？])", "\\1\n", _NUMBERING.sub("", reply)))
    while sentences:
        sentence = sentences.pop()
        text = plain_text(sentence)
        if _ASIDE.match(text):
            continue
        if _UNFINISHED.search(text) and not DECLINES.search(text):
            break
        if gives_answer(text):
            lack = _LACKS.search(text)
            still_lacks = lack and not reader.answer_after(lack)
            has_declined = still_lacks or any(map(_declines_for_good, sentences))
            if has_declined and not _CONCLUDES.match(text):
                return Answer(())
            return reader.read(main_claim(sentence))
        if _GOES_ON.match(text):
            break
    if _LACKS.search(reply) and not re.search(r"\d", reply):
        return Answer(())
    raise ProblemError("the reply gives no answer")


def _declines_for_good(sentence: str) -> bool:
    """Tell whether a sentence declines to answer, and does not go on with "but"."""
    declining = DECLINES.search(sentence)
    return bool(declining and not re.search(r"\bbut\b", sentence[declining.end() :]))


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

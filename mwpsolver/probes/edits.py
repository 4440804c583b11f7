"""The edits that a probe makes, and the labelled problems that they give."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from mwpsolver.equations.tree import fill
from mwpsolver.probes import numbers, wording
from mwpsolver.probes.texts import sentences_of
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.languages.detection import language_of
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ProblemError
from mwpsolver.support.storage import digest


class Effect(Enum):
    """What an edit does to a problem's answer."""

    KEEPS = auto()
    CHANGES = auto()
    REMOVES = auto()


class Edit(NamedTuple):
    """One way of editing a problem.

    Attributes:
        rewrite: Returns a problem's new text, or None if the edit does not fit it.
        effect: What becomes of the answer.
        taught_by: The bundled data sets that have such edits, and `augment` if that setting adds
            them in training.
    """

    rewrite: Callable[[Problem, random.Random], str | None]
    effect: Effect
    taught_by: Sequence[str] = ()


def _without_question(problem: Problem, rng: random.Random) -> str | None:
    sentences = sentences_of(problem)
    return " ".join(sentences[:-1]) if sentences else None


_GENERATORS = ("generated", "practice", "stories")
EDITS = {
    "other names": Edit(wording.with_other_names, Effect.KEEPS, _GENERATORS),
    "irrelevant sentence": Edit(
        wording.with_irrelevant_sentence, Effect.KEEPS, (*_GENERATORS, "written", "augment")
    ),
    "irrelevant clause": Edit(wording.with_irrelevant_clause, Effect.KEEPS, ("stories", "written")),
    "question first": Edit(wording.with_question_first, Effect.KEEPS, (*_GENERATORS, "written")),
    "closing instruction": Edit(wording.with_closing_instruction, Effect.KEEPS),
    "digits as words": Edit(wording.with_digits_as_words, Effect.KEEPS, (*_GENERATORS, "written")),
    "other numbers": Edit(numbers.with_other_numbers, Effect.CHANGES, _GENERATORS),
    "no question": Edit(_without_question, Effect.REMOVES, ("stories", "written")),
    "missing number": Edit(
        numbers.without_a_number, Effect.REMOVES, ("generated", "stories", "written")
    ),
}


class EditedProblem(NamedTuple):
    """A problem after the edit of that name, with the problem that it was made from."""

    edit: str
    original: Problem
    problem: Problem


def edited_problems(problems: Sequence[Problem], seed: int) -> Iterator[EditedProblem]:
    """Apply each edit to each of the problems that it fits. They must be English, with an answer.

    The result depends on the seed and the text alone, so every system gets the same problems.
    """
    for original in problems:
        if not (original.answer and original.answer.labels):
            continue
        if language_of(original.statement.text) != "English":
            continue
        for name, edit in EDITS.items():
            text = edit.rewrite(original, random.Random(f"{seed} {name} {original.text}"))
            if text and (problem := _labelled(text, name, original)):
                yield EditedProblem(name, original, problem)


def _labelled(text: str, edit: str, original: Problem) -> Problem | None:
    """Make the problem of an edited text, with its gold answer.

    Its id ends in a checksum of the text, so that a file of answers cannot be marked against the
    problems of another seed.
    """
    id = f"{original.id}/{edit.replace(' ', '_')}/{digest(text)[:6]}"
    effect = EDITS[edit].effect
    try:
        if effect is Effect.KEEPS:
            return Problem.from_text(text, id, original.answer, original.equation)
        problem = Problem.from_text(text, id, Answer(()))
    except ProblemError:  # it has grown past the limits
        return None
    if effect is Effect.REMOVES:
        return problem
    template = original.template
    if template is None or len(problem.quantities) != len(original.quantities):
        return None
    answer, equation = Answer.exactly(problem.solution_of(template)), fill(template, problem.values)
    return replace(problem, answer=answer, equation=equation, template=template)

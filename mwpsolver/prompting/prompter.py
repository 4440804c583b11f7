"""Prompting a language model with solved examples, and reading the equations in its replies."""

import logging
import random
import re
import textwrap
import time
from collections.abc import Sequence
from dataclasses import dataclass

from mwpsolver.candidates.outside import template_of
from mwpsolver.corpora.model_written import Starter
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Node, Operation, fill, walk
from mwpsolver.files.notations.model_output import spoken_part
from mwpsolver.problems.problem import Problem
from mwpsolver.prompting.generation import Chat, ChatModel, Reply, Sampling

log = logging.getLogger(__name__)

_INSTRUCTION = (
    "Write the equation that answers a math word problem. Use the numbers of the problem and x "
    "for the unknown. Reply with the equation alone, and do not work it out. If the problem has no "
    "answer, say so."
)
_LONGEST_EXAMPLE = 400  # characters
_SECONDS_BETWEEN_MESSAGES = 60
_LEAD_IN = re.compile(
    r"\A\s*(?:[-*•] |\d+[.)] )?(?:\**[A-Za-z][A-Za-z ,']+(?::|\b(?:is|be|[Ss]o)\b:?,?))?"
)
"""Matches a bullet, and the "Equation:" or "The equation is" before an equation."""

Example = tuple[str, str]
"""A problem's text, and its equation."""


def draw_examples(problems: Sequence[Problem], count: int, seed: int) -> list[Example]:
    """Draw up to `count` short problems whose equations give their answers."""
    examples: list[Example] = []
    for problem in random.Random(seed).sample(problems, len(problems)):
        text, template = problem.statement.text, problem.template
        if len(examples) == count:
            break
        if template and len(text) <= _LONGEST_EXAMPLE and problem.is_solved_by(template):
            examples.append((text, to_text(fill(template, problem.values))))
    return examples


def bundled_examples(count: int, seed: int) -> list[Example]:
    """Draw the examples from the training part of `starter`, which comes with the package."""
    return draw_examples(Starter().split(0).train, count, seed)


@dataclass
class Prompter:
    """Asks a language model for a problem's equation, several times.

    Attributes:
        model: The language model.
        examples: The solved problems that the prompt shows first.
        sampling: How many replies to draw, and how.
    """

    model: ChatModel
    examples: Sequence[Example]
    sampling: Sampling

    def __post_init__(self) -> None:
        self._twin_keys = [twin_key(Problem.from_text(text)) for text, _ in self.examples]
        self._has_warned = False
        self._answered, self._last_message = 0, time.monotonic()

    def templates(self, problem: Problem) -> list[Node]:
        """Return the equation of each reply that has one, with slots for the problem's numbers."""
        replies = self.model.replies(self.chat_for(problem), self.sampling)
        self._show_progress()
        found = [template for reply in replies if (template := template_in(reply, problem))]
        if not (found or self._has_warned):
            self._has_warned = True
            advice = "; to let it finish, raise max_tokens" if replies[0].is_cut_off else ""
            shown = textwrap.shorten(replies[0].text, 200)
            log.warning("A problem got no equation, and so no answer. A reply: %r%s", shown, advice)
        return found

    def _show_progress(self) -> None:
        self._answered += 1
        if time.monotonic() > self._last_message + _SECONDS_BETWEEN_MESSAGES:
            self._last_message = time.monotonic()
            log.info("The language model has replied to %d problems", self._answered)

    def chat_for(self, problem: Problem) -> Chat:
        """Write the prompt. It leaves out an example that is the problem itself, or its twin."""
        chat, own_key = [{"role": "system", "content": _INSTRUCTION}], twin_key(problem)
        for (text, equation), key in zip(self.examples, self._twin_keys, strict=True):
            if key != own_key:
                chat.append({"role": "user", "content": text})
                chat.append({"role": "assistant", "content": equation})
        return [*chat, {"role": "user", "content": problem.statement.text}]


def template_in(reply: Reply, problem: Problem) -> Node | None:
    """Find the equation of a reply, which may stand among prose.

    Its lines with `=` are read as one system, if they are one. Otherwise the first line of the
    reply counts, and failing that the last equation. One that only states a result, such as `x=7`,
    counts where none has a calculation.
    """
    text = reply.text
    if reply.is_cut_off:
        text = text.rpartition("\n")[0]  # `x=12+3` may be the start of `x=12+34`
    lines = [line for line in map(_without_prose, spoken_part(text).splitlines()) if line]
    equations = [line for line in lines if "=" in line and re.search("[a-z]", line)]
    readings = [*lines[:1], *reversed(equations)]
    if len({line.partition("=")[0].strip() for line in equations}) == len(equations) > 1:
        readings.insert(0, ";".join(equations))
    templates = filter(None, (template_of(_without_steps(one), problem) for one in readings))
    return max(templates, key=_calculates, default=None)


def _without_prose(line: str) -> str:
    """Strip a line of a bullet, of the words that lead in, and of the signs of Markdown."""
    return _LEAD_IN.sub("", line).rstrip(" .").strip(" \t`*")


def _without_steps(system: str) -> str:
    """Turn `y=9-2;x=y+4`, in which `y` is only a step towards `x`, into `x=(9-2)+4`."""
    *steps, last = system.split(";")
    for step in reversed(steps):
        name, _, value = (side.strip() for side in step.partition("="))
        if not name.isalpha() or not re.fullmatch(r"\s*[a-z]+\s*=.*", last):
            return system
        pieces = re.split(rf"(?<![a-z]){name}(?![a-z])(?!\s*=)", last)
        last = f"({value.partition('=')[0]})".join(pieces)
    return last


def _calculates(template: Node) -> bool:
    return any(isinstance(node, Operation) and node.operator != "=" for node in walk(template))

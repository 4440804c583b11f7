"""A problem that is being edited: its sentences, with a mark in the place of each number."""

from dataclasses import dataclass, replace
from fractions import Fraction

from mwpsolver.equations.printer import format_number
from mwpsolver.equations.tree import Node, Slot, fill, map_leaves
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.languages.english.sentences import NUMBER, mark_of, slot_of, split_question
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.tokens import tokenize
from mwpsolver.support.errors import ProblemError


@dataclass(frozen=True)
class Draft:
    statements: tuple[str, ...]
    question: str
    numbers: tuple[tuple[str, Fraction], ...]
    """Each slot's number as written, and its value."""
    template: Node

    @classmethod
    def of(cls, problem: Problem) -> "Draft | None":
        """None without an equation that reaches the answer, or without an English question."""
        if not (problem.template and problem.is_solved_by(problem.template)):
            return None
        # A data set's own choice of numbers, or an identifier's, would not hold for a new text.
        if NUMBER.search(problem.text) or problem.quantities != tokenize(problem.text)[1]:
            return None
        spans, text = problem.spans(), problem.text
        for slot, quantity in sorted(enumerate(problem.quantities), key=lambda at: -at[1].position):
            start, end = spans[quantity.position]
            text = text[:start] + mark_of(slot) + text[end:]
        if not (parts := split_question(text[spans[0][0] :])):
            return None
        numbers = tuple((quantity.text, quantity.value) for quantity in problem.quantities)
        return cls(tuple(parts[:-1]), parts[-1], numbers, problem.template)

    @property
    def values(self) -> list[Fraction]:
        return [value for _, value in self.numbers]

    def with_number(self, value: Fraction) -> tuple["Draft", str]:
        """The draft with one more slot, and that slot's mark."""
        numbers = (*self.numbers, (format_number(value), value))
        return replace(self, numbers=numbers), mark_of(len(self.numbers))

    def finish(self, id: str) -> Problem | None:
        """None unless the new text reads back with just the numbers that were put in it."""
        marked = " ".join([*self.statements, self.question])
        order = list(map(slot_of, NUMBER.findall(marked)))
        text = NUMBER.sub(lambda mark: self.numbers[slot_of(mark[0])][0], marked)
        try:
            problem = Problem.from_text(text, id)
        except ProblemError:  # it has grown past the limits
            return None
        if problem.values != [self.values[slot] for slot in order]:
            return None
        template = map_leaves(
            self.template,
            lambda leaf: Slot(order.index(leaf.index)) if isinstance(leaf, Slot) else leaf,
        )
        if not (solution := problem.solution_of(template)):
            return None
        equation, answer = fill(template, problem.values), Answer.exactly(solution)
        return replace(problem, answer=answer, equation=equation, template=template)

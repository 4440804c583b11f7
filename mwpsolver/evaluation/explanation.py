"""How an equation gives its answer, and which words its numbers come from."""

from collections.abc import Iterator
from typing import NamedTuple

from mwpsolver.candidates.facts import Facts
from mwpsolver.equations.canonical import isolate, standardise
from mwpsolver.equations.functions import operands_of
from mwpsolver.equations.printer import format_number, to_text
from mwpsolver.equations.solver import solve
from mwpsolver.equations.tree import (
    Leaf,
    Node,
    Number,
    Operation,
    Slot,
    Unknown,
    equations_of,
    fill,
    map_leaves,
    unknowns,
)
from mwpsolver.evaluation.steps import Figure, Working
from mwpsolver.problems.problem import Problem

_WORDS_BEFORE, _WORDS_AFTER = 2, 2


class Source(NamedTuple):
    """A number of an equation, and the words of the text that it comes from."""

    number: str
    words: str | None
    """None for a constant that the model knows from its training equations."""
    implied: bool
    """Whether the words imply the number without writing it."""


class Derivation(NamedTuple):
    """A template applied to a problem, which can explain itself. `facts` name its constants."""

    problem: Problem
    template: Node
    facts: Facts

    @property
    def tree(self) -> Node:
        """The equation with the problem's numbers in its slots."""
        return fill(standardise(self.template), self.problem.values)

    def steps(self) -> tuple[str, ...]:
        """Write the lines that lead to the answer.

        Where the unknown can be isolated, each operation is a line. Otherwise the lines are the
        equations, and then the values of the unknowns.
        """
        template, answer = standardise(self.template), solve(self.tree)
        names, expression = unknowns(template), isolate(template)
        if expression is not None and self.problem.solution_of(expression) == answer:
            working = Working(self.problem.quantities)
            result = working.work_out(expression)
            return *working.lines, f"{names[0].name} = {result.as_answer()}"
        equations = map(to_text, equations_of(map_leaves(template, self._as_written)))
        values = zip(names, map(format_number, answer), strict=True)
        return *equations, ", ".join(f"{unknown.name} = {value}" for unknown, value in values)

    def _as_written(self, leaf: Leaf) -> Leaf:
        """Turn a slot into its number as the text has it, as a name that the printer keeps."""
        if not isinstance(leaf, Slot):
            return leaf
        return Unknown(Figure.quoting(self.problem.quantities[leaf.index]).beside("*"))

    def sources(self) -> tuple[Source, ...]:
        """Say where each number of the equation comes from, in the order of the equation."""
        implied = {fact.value: fact.tokens for fact in self.facts.implied_by(self.problem)}
        sources = []
        for leaf in dict.fromkeys(_shown_leaves(self.template)):
            if isinstance(leaf, Slot):
                quantity = self.problem.quantities[leaf.index]
                words = self.problem.quote(self._around(quantity.position))
                sources.append(Source(format_number(quantity.value), words, False))
            elif isinstance(leaf, Number):
                tokens = implied.get(leaf.value)
                cue = self.problem.quote(tokens) if tokens else None
                sources.append(Source(format_number(leaf.value), cue, cue is not None))
        return tuple(sources)

    def _around(self, position: int) -> range:
        """Return a token's place with a few words on each side, up to punctuation or a number."""
        tokens, first, last = self.problem.tokens, position, position
        while first > max(position - _WORDS_BEFORE, 0) and _is_word(tokens[first - 1]):
            first -= 1
        while last < min(position + _WORDS_AFTER, len(tokens) - 1) and _is_word(tokens[last + 1]):
            last += 1
        return range(first, last + 1)


def _is_word(token: str) -> bool:
    return token.isalpha() or token in "$£€¥"


def _shown_leaves(tree: Node) -> Iterator[Leaf]:
    """Yield the leaves that the printed equation shows, from left to right."""
    if not isinstance(tree, Operation):
        yield tree
        return
    for operand in operands_of(tree):
        yield from _shown_leaves(operand)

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
    number: str
    words: str | None
    """None for a constant that the model knows from its training equations."""
    implied: bool
    """Whether the words imply the number without writing it."""


class Derivation(NamedTuple):
    problem: Problem
    template: Node
    facts: Facts

    @property
    def tree(self) -> Node:
        return fill(standardise(self.template), self.problem.values)

    def steps(self) -> tuple[str, ...]:
        """An operation a step where the unknown can be isolated; else equations, then values."""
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
        """A slot as a name, which the printer shows verbatim."""
        if not isinstance(leaf, Slot):
            return leaf
        return Unknown(Figure.quoting(self.problem.quantities[leaf.index]).beside("*"))

    def sources(self) -> tuple[Source, ...]:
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
        """A few words on each side, up to any punctuation or other number."""
        tokens, first, last = self.problem.tokens, position, position
        while first > max(position - _WORDS_BEFORE, 0) and _is_word(tokens[first - 1]):
            first -= 1
        while last < min(position + _WORDS_AFTER, len(tokens) - 1) and _is_word(tokens[last + 1]):
            last += 1
        return range(first, last + 1)


def _is_word(token: str) -> bool:
    return token.isalpha() or token in "$£€¥"


def _shown_leaves(tree: Node) -> Iterator[Leaf]:
    if not isinstance(tree, Operation):
        yield tree
        return
    for operand in operands_of(tree):
        yield from _shown_leaves(operand)

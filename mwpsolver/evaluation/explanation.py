"""How an equation gives its answer, and which words its numbers come from."""

from collections.abc import Iterator
from typing import NamedTuple

from mwpsolver.candidates.facts import Facts
from mwpsolver.equations.canonical import isolate, standardise
from mwpsolver.equations.printer import format_number, to_text
from mwpsolver.equations.solver import solve, try_solve
from mwpsolver.equations.tree import (
    Node,
    Number,
    Operation,
    Slot,
    equations_of,
    fill,
    number,
    unknowns,
    walk,
)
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
        tree, answer = self.tree, solve(self.tree)
        expression = isolate(tree)
        if expression is not None and try_solve(expression) == answer:
            steps = list(dict.fromkeys(_operations(expression)))
        else:
            steps = list(map(to_text, equations_of(tree)))
        values = zip(unknowns(tree), answer, strict=True)
        return *steps, ", ".join(f"{it.name} = {format_number(value)}" for it, value in values)

    def sources(self) -> tuple[Source, ...]:
        implied = {it.value: it.tokens for it in self.facts.implied_by(self.problem)}
        sources = []
        for leaf in dict.fromkeys(walk(self.template)):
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


def _operations(tree: Node) -> Iterator[str]:
    if isinstance(tree, Operation) and tree != number(value := solve(tree)[0]):
        yield from _operations(tree.left)
        yield from _operations(tree.right)
        left, right = (format_number(solve(side)[0]) for side in (tree.left, tree.right))
        left, right = (f"({it})" if set(it) & set("-/") else it for it in (left, right))
        yield f"{left} {tree.operator} {right} = {format_number(value)}"

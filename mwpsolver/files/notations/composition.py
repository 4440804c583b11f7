"""Joining a solution's steps into one expression, by putting each step in place of its result."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

from mwpsolver.equations.arithmetic import apply, evaluate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, map_leaves, number, walk
from mwpsolver.files.notations.shares import Shares
from mwpsolver.problems.tokens import tokenize
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError

_SENTENCE_END = re.compile("[.?!。？！]")
_UNIT_FACTORS = (7, 12, 24, 60, 100, 1000)
# Small counts, the calendar and coins: these need no source, and would find one by chance.
_WELL_KNOWN = {*range(13), *_UNIT_FACTORS, 16, 25, 30, 31, 52, 365, Fraction(1, 2), Fraction(1, 4)}


class Step(NamedTuple):
    expression: Node
    stated: Fraction | None = None
    """Its result as written, which may be rounded."""
    has_remainder: bool = False


@dataclass
class Result:
    """What a step comes to, and its expression with all earlier steps put in."""

    expression: Node
    value: Fraction
    step: Step
    used: bool = False

    def whole_forms(self) -> Iterator[tuple[str, Fraction]]:
        """The functions that make a whole number of it, each with that number."""
        if self.step.has_remainder:
            yield "mod", evaluate(self.through("mod"), {})
        if self.step.has_remainder or self.value.denominator > 1:
            yield "floor", Fraction(math.floor(self.value))
            yield "ceil", Fraction(math.ceil(self.value))

    def through(self, function: str) -> Node:
        if isinstance(self.expression, Operation) and self.expression.operator == "/":
            return Operation(function, self.expression.left, self.expression.right)
        return parse(f"{function}({to_text(self.expression)})")


class Composition:
    """The steps of one solution. Each number in them is traced to the text or to a result."""

    def __init__(self, steps: Sequence[Step], text: str) -> None:
        tokens, quantities = tokenize(text)
        self.shares = Shares(quantities)
        self.results: list[Result] = []
        self.unused = Counter(quantity.value for quantity in quantities)
        """How many of the text's numbers of each value no step has taken yet."""
        self._sentences: dict[Fraction, set[int]] = {}
        for quantity in quantities:
            ends = sum(map(bool, map(_SENTENCE_END.fullmatch, tokens[: quantity.position])))
            self._sentences.setdefault(quantity.value, set()).add(ends)
        self._constants: set[Fraction] = set()
        expressions = [self.shares.regroup(step.expression) for step in steps]
        self._uses_ahead = Counter(value for tree in expressions for value in numbers_in(tree))
        for step, expression in zip(steps, expressions, strict=True):
            traced = self.trace(expression)
            self.results.append(Result(traced, evaluate(traced, {}), step))

    def trace(self, expression: Node) -> Node:
        traced = map_leaves(expression, partial(self._source_of, numbers_in(expression)))
        # Steps that reuse results can double in length each time.
        if len(to_text(traced)) > limits.EQUATION_CHARACTERS:
            raise EquationError(f"equation too long: over {limits.EQUATION_CHARACTERS} characters")
        return traced

    def _source_of(self, operands: list[Fraction], leaf: Leaf) -> Node:
        if not isinstance(leaf, Number):
            return leaf
        value = leaf.value
        self._uses_ahead[value] -= 1
        equal = [result for result in self.results if value in (result.value, result.step.stated)]
        equal = [result for result in equal if not result.step.has_remainder]
        waiting = [result for result in equal if not result.used]
        if waiting and not self._text_comes_first(value, operands, len(waiting)):
            return _take(waiting[-1])
        if value in self._sentences:
            self.unused[value] -= 1
            return number(value)
        if value not in self._constants and (derived := self._derived(value, equal)):
            return derived
        self._constants.add(value)
        return number(value)

    def _text_comes_first(self, value: Fraction, operands: list[Fraction], waiting: int) -> bool:
        """For a value that is both a result and a number of the text.

        Every step is there to be used, so the text's number is meant only if a later place is
        left for the result, and this step has both, or another number from the same sentence.
        """
        if self.unused[value] <= 0 or self._uses_ahead[value] < waiting:
            return False
        return operands.count(value) > 1 or any(
            self._sentences[value] & self._sentences.get(other, set())
            for other in operands
            if other != value
        )

    def _derived(self, value: Fraction, equal: list[Result]) -> Node | None:
        """A result used again, or what was made of a result or a share without saying so."""
        # A 1 or a 100 that comes back is nearly always the constant, and a 2 may stand for "half".
        if equal and value not in (1, 100) and not (value and 1 / value in self.shares.values):
            return equal[-1].expression
        for result in reversed(self.results):
            if result.used:
                continue
            if result.value == value * 100:
                return self.shares.hundredth_of(_take(result))
            if result.value * 100 == value:
                return Operation("*", _take(result), number(100))
            for function, whole in result.whole_forms():
                if whole == value and (value > 1 or result.step.has_remainder):
                    result.used = True
                    return result.through(function)
        return self.shares.complement(value) or self._mental_step(value)

    def _mental_step(self, value: Fraction) -> Node | None:
        """One operation that was not written down, on a number that no step would use otherwise."""
        if value in _WELL_KNOWN:
            return None
        idle = [
            Result(number(given), given, Step(number(given)))
            for given, count in self.unused.items()
            if count > self._uses_ahead[given]
        ]
        idle += [
            result
            for result in self.results
            if not result.used and self._uses_ahead[result.value] <= 0
        ]
        partners = [(result.expression, result.value) for result in (*idle, *self.results)]
        partners += [(number(factor), Fraction(factor)) for factor in _UNIT_FACTORS]
        for first, (node, other), sign in product(idle, partners, "+-*/"):
            if node is first.expression or not other or (sign in "+-" and other in _UNIT_FACTORS):
                continue
            if apply(sign, first.value, other) == value:
                self.unused[first.value] -= isinstance(first.expression, Number)
                return Operation(sign, _take(first), node)
        return None


def numbers_in(tree: Node) -> list[Fraction]:
    return [node.value for node in walk(tree) if isinstance(node, Number)]


def _take(result: Result) -> Node:
    result.used = True
    return result.expression

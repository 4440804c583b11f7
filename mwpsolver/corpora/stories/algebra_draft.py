"""The draft of an algebra story: drawing its numbers, and writing it out as a labelled problem.

`wording/algebra.yaml` describes the markup.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from mwpsolver.corpora.generated import grammar
from mwpsolver.corpora.generated.cast import draw_people
from mwpsolver.corpora.generated.number_forms import Style, write_quantity
from mwpsolver.corpora.generated.quantities import Quantities
from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom, retry
from mwpsolver.corpora.generated.schemas import lines
from mwpsolver.equations import tree
from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.canonical import isolate, standardise
from mwpsolver.equations.parser import parse
from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import (
    Leaf,
    Node,
    Operation,
    Slot,
    Unknown,
    fill,
    map_leaves,
    number,
    unknowns,
    walk,
)
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PHRASE = re.compile(r"@(\w+)(?:\.(\w+))?")
_FIRST_OR_LATER = re.compile(r"\((\w+): ?([^()/]*?) ?/ ?([^()/]*)\)")
_DEFINITION = re.compile(r"(\w+)(?: ([\d./]+?)(?:\.\.([\d.]+)(?: by ([\d.]+))?)?)?(?: as (\w+))?")
_IMPERATIVE = re.compile(r"(?:find|determine|calculate|work out|give) ")
_FIRST_MARK = 0xE000
_VERBS = {2: "double", 3: "triple"}


@cache
def wording() -> dict[str, Any]:
    """Read `wording/algebra.yaml`. The result is shared, so it must not be changed."""
    path = Path(__file__).with_name("wording") / "algebra.yaml"
    return yaml.safe_load(path.read_text(encoding="utf-8"))


@cache
def entries(block: str) -> tuple[tuple[str, str], ...]:
    """Split each line of a `block` of the wording at its first colon."""
    return tuple(line.partition(": ")[::2] for line in lines(block))


@cache
def formula(text: str) -> Node:
    """Parse a formula of the wording, in which each named quantity is an `Unknown`."""
    return parse(text, template=True)


class Span(NamedTuple):
    """The values that a quantity may take, and how it is written. By default, any positive ones."""

    low: Fraction = Fraction(0)
    step: Fraction = Fraction(1, 100)
    size: float = math.inf
    """How many values there are."""
    form: str = "whole"

    def holds(self, value: Fraction) -> bool:
        """Tell whether the quantity may have this `value`."""
        steps = (value - self.low) / self.step
        return value > 0 and steps.denominator == 1 and 0 <= steps < self.size


@cache
def spans_of(let: str) -> dict[str, Span]:
    """Read definitions such as `a 5..60 by 5, p 4, t as money`. The result is shared."""
    spans = {}
    for definition in filter(None, let.split(", ")):
        match = _DEFINITION.fullmatch(definition)
        assert match, definition
        name, low, high, step, form = match.groups()
        spans[name] = Span(form=form or "whole")
        if low:
            low, high, step = Fraction(low), Fraction(high or low), Fraction(step or 1)
            spans[name] = Span(low, step, (high - low) // step + 1, form or "whole")
    return spans


@dataclass
class Draft:
    """What the problems of one story share: its words, its style and its numbers."""

    rng: StableRandom
    kind: str
    style: Style
    words: dict[str, str]
    phrases: dict[str, str]
    spans: dict[str, Span]
    quantities: Quantities

    @classmethod
    def begin(cls, scene: Mapping[str, Any], rng: StableRandom) -> "Draft":
        """Draw the people, words and style of a story, which has no numbers yet.

        Args:
            scene: An entry of the wording file.
            rng: Makes this story's random choices, now and later.
        """
        style = Style.draw(rng)
        british = style.british and not scene.get("american") and rng.chance(0.5)
        past, signs = rng.chance(scene.get("past", 0)), scene.get("signs", style.signs)
        style = replace(style, past=past, british=british, signs=signs)
        people = draw_people(rng, may_narrate=False, children_only=True)
        main = people["A"]
        words = {"P": main.name, "Q": people["C"].name, "he": main.he, "his": main.his}
        words |= style.currency
        for table in scene.get("cast", ()):
            columns, *rows = (line.split("; ") for line in lines(table))
            for column, cell in zip(columns, rng.pick(rows), strict=True):
                words[column] = grammar.choose_options(cell, rng)
                words.setdefault(f"{column}1", grammar.singular(words[column]))
        phrases = dict(entries(wording()["phrases"]) + entries(scene.get("phrases", "")))
        lets = wording()["let"], scene.get("let", ""), words.get("let", "")
        spans = spans_of(", ".join(lets)).copy()
        return cls(rng, scene.get("kind", "algebra"), style, words, phrases, spans, Quantities())

    def expand(self, markup: str) -> str:
        """Replace each `@phrase` of `markup`, and choose among its options."""
        while "@" in markup:
            markup = _PHRASE.sub(lambda at: self.phrases[at[1]].replace("_", at[2] or ""), markup)
        return grammar.choose_options(markup, self.rng)

    def draw_numbers(self, equations: Sequence[Node], conditions: Sequence[str] = ()) -> None:
        """Give every quantity a value, such that the `equations` hold.

        Args:
            equations: Formulas over the names in `spans`.
            conditions: Inequalities such as `a>b`. One about other quantities is passed over.

        Raises:
            BadDraw: No such values were found.
        """
        names = {name for equation in equations for name in unknowns(equation)}
        margins = [formula("({})-({})".format(*text.split(">"))) for text in conditions]
        nodes = (node for equation in equations for node in walk(equation))
        margins += [node for node in nodes if isinstance(node, Operation) and node.operator == "-"]
        margins = [margin for margin in margins if names.issuperset(unknowns(margin))]
        # An equation with a free quantity, such as a total, can hold for any values of the others.
        ordered = sorted(equations, key=lambda one: max(map(self._choices, unknowns(one))))

        def attempt() -> dict[Unknown, Fraction]:
            values: dict[Unknown, Fraction] = {}
            for equation in ordered:
                self._satisfy(equation, values)
            if any(evaluate(margin, values) <= 0 for margin in margins):
                raise BadDraw("a difference is not positive")
            return values

        self.quantities = Quantities(retry(attempt, 60))

    def _choices(self, name: Unknown) -> float:
        return self.spans[name.name].size

    def _draw(self, name: Unknown) -> Fraction:
        span = self.spans[name.name]
        return span.low + span.step * self.rng.below(int(span.size))

    def _satisfy(self, equation: Node, values: dict[Unknown, Fraction]) -> None:
        """Draw the values that an equation lacks, and solve it for the one with most choices."""
        missing = [name for name in unknowns(equation) if name not in values]
        *drawn, solved = sorted(missing, key=self._choices)
        values |= {name: self._draw(name) for name in drawn}

        def known(leaf: Leaf) -> Node:
            return number(values[leaf]) if isinstance(leaf, Unknown) and leaf != solved else leaf

        solution = try_solve(map_leaves(equation, known))
        if not solution or not self.spans[solved.name].holds(solution[0]):
            raise BadDraw(f"{solved.name} has no fitting value")
        values[solved] = solution[0]

    def problem(self, clauses: Sequence[str], question: str, equation: Node | None) -> Problem:
        """Write a problem with its labels.

        Args:
            clauses: Its statements in order, after `expand`.
            question: What it asks, after `expand`.
            equation: A formula in which `a`, `b` and `x` are unknowns. None means no answer.

        Raises:
            BadDraw: The text does not state a number that the equation needs.
        """
        problem, slots = self._write(self._joined(clauses, question))
        if equation is None:
            return replace(problem, answer=Answer(()), tags=(("kind", "no answer"),))

        def bound(leaf: Leaf) -> Node:
            if not isinstance(leaf, Unknown) or leaf.name in ("a", "b", "x"):
                return leaf
            if leaf.name not in slots and self._choices(leaf) > 1:
                raise BadDraw(f"{leaf.name} is not stated")
            return slots.get(leaf.name) or number(self.quantities[leaf.name])

        template = map_leaves(equation, bound)
        template = standardise(isolate(template) or _sides_in_order(template))
        answer = problem.solution_of(template)
        if not answer or answer[0] <= 0:
            raise BadDraw("there is no single positive answer")
        return replace(
            problem,
            answer=Answer.exactly(answer),
            equation=fill(template, problem.values),
            template=template,
            tags=(("kind", self.kind),),
        )

    def _joined(self, clauses: Sequence[str], question: str) -> str:
        """Make sentences of clauses, some with "and", and perhaps the last as a condition."""
        sentences: list[str] = []
        for clause in filter(None, clauses):
            last = sentences[-1] if sentences else "."
            if _is_plain(last) and _is_plain(clause) and self.rng.chance(0.3):
                sentences[-1] += self.expand(" @and ") + clause
            else:
                sentences.append(clause)
        end = "." if _IMPERATIVE.match(question) else "?"
        is_free = not re.search(r"[.,] |\b(?:if|when)\b", f"{sentences[-1]} {question}")
        if is_free and self.rng.chance(0.25):
            condition = self.expand("@if ") + sentences.pop()
            comes_last = sentences and self.rng.chance(0.35)
            question = f"{question} {condition}" if comes_last else f"{condition}, {question}"
        return ". ".join([*sentences, question]) + end

    def _write(self, markup: str) -> tuple[Problem, dict[str, Slot]]:
        """Make a problem without labels, and find the slot of each quantity that it states."""
        seen: set[str] = set()
        marked: list[str] = []

        def first_or_later(match: re.Match[str]) -> str:
            is_first = match[1] not in seen
            seen.add(match[1])
            return match[2] if is_first else match[3]

        def filled(match: re.Match[str]) -> str:
            name = match[1]
            if name in self.words:
                return PLACEHOLDER.sub(filled, self.words[name])
            if Unknown(name) not in self.quantities.values:  # the answer does not need it
                self.quantities.values[Unknown(name)] = self._draw(Unknown(name))
            marked.append(name)
            mark = chr(_FIRST_MARK + len(marked))
            form = self.quantities.forms[name] = self.spans[name].form
            if form == "verb":
                return mark + _VERBS[int(self.quantities[name])]
            return write_quantity(name, self.quantities, mark, self.style, self.rng)

        text = PLACEHOLDER.sub(filled, _FIRST_OR_LATER.sub(first_or_later, markup))
        text = grammar.conjugate(re.sub(",(?=[,.?])", "", text), self.style.past)
        text = grammar.tidy(grammar.to_british(text) if self.style.british else text)
        problem = Problem.from_text(re.sub(grammar.MARK, "", text))

        # Slots are found by the marks' places, so that equal numbers cannot be confused.
        spans, offsets = problem.spans(), problem.statement.starts
        at = {offsets[spans[it.position][0]]: Slot(n) for n, it in enumerate(problem.quantities)}
        slots: dict[str, Slot] = {}
        for earlier, mark in enumerate(re.finditer(grammar.MARK, text)):
            name, slot = marked[earlier], at.get(mark.start() - earlier)
            if slot is None or problem.values[slot.index] != self.quantities[name]:
                raise BadDraw(f"{name} does not read as written in {problem.text!r}")
            slots.setdefault(name, slot)
        return problem, slots


def _sides_in_order(template: Node) -> Node:
    """Turn an equation with x on both sides so that the side that the text tells first leads."""
    match template:
        case Operation("=", left, right) if unknowns(left) and unknowns(right):
            if min(tree.slots(right), default=math.inf) < min(tree.slots(left), default=0):
                return Operation("=", right, left)
    return template


def _is_plain(clause: str) -> bool:
    """Tell whether a clause is simple enough to be joined to another."""
    return not re.search(r"[.,]( |$)|\b(?:and|while|but|if|when)\b", clause)

"""How an equation gives its answer, and which words its numbers come from.

A template is an equation with slots, such as `#0`, in place of the numbers of a problem's text.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from mwpsolver.candidates.facts import Facts
from mwpsolver.equations import functions
from mwpsolver.equations.arithmetic import apply, evaluate
from mwpsolver.equations.canonical import isolate, standardise
from mwpsolver.equations.functions import arguments_of, function_of, is_unary, operands_of
from mwpsolver.equations.printer import format_number, to_text
from mwpsolver.equations.solver import solve, try_solve
from mwpsolver.equations.tree import (
    Leaf,
    Node,
    Number,
    Operation,
    Slot,
    Unknown,
    decimal_places,
    equations_of,
    fill,
    map_leaves,
    number,
    slots,
    split_asked,
    unknowns,
)
from mwpsolver.problems.languages.english.nouns import find_single_thing
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.timeline import write_time
from mwpsolver.problems.tokens import Quantity, find_quantities

_WORDS_BEFORE, _WORDS_AFTER = 2, 2

Style = Literal["decimal", "fraction", "percent", "clock", "minutes"]

_STYLES: dict[str, Style] = {"fraction": "fraction", "percent": "percent", "clock": "clock"}
_COMMON = {"gcd": "greatest common factor", "lcm": "least common multiple"}


class Source(NamedTuple):
    """A number of an equation, and the words of the text that it comes from."""

    number: str
    words: str | None
    """None for a constant that the model knows from its training equations."""
    implied: bool
    """Whether the words imply the number without writing it."""


class Derivation(NamedTuple):
    """A template applied to a problem, which gives the steps and the sources of its numbers.

    `facts` tells which words imply a constant, as "a dozen" implies 12.
    """

    problem: Problem
    template: Node
    facts: Facts

    @property
    def tree(self) -> Node:
        """The equation with the problem's numbers in its slots."""
        return fill(standardise(self.template), self.problem.values)

    def steps(self) -> tuple[str, ...]:
        """Write the lines that lead to the answer, with the standard names for the unknowns."""
        return steps_of(standardise(self.template), self.problem.quantities)

    def sources(self) -> tuple[Source, ...]:
        """Say where each number of the equation comes from, in the order of the equation."""
        implied = {fact.value: fact.tokens for fact in self.facts.implied_by(self.problem)}
        if single_thing := find_single_thing(self.problem):
            implied.setdefault(Fraction(1), single_thing)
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
        """Return the positions of a token and its nearby words, up to punctuation or a number."""
        tokens, first, last = self.problem.tokens, position, position
        while first > max(position - _WORDS_BEFORE, 0) and _is_word(tokens[first - 1]):
            first -= 1
        while last < min(position + _WORDS_AFTER, len(tokens) - 1) and _is_word(tokens[last + 1]):
            last += 1
        return range(first, last + 1)


def steps_of(template: Node, quantities: Sequence[Quantity]) -> tuple[str, ...]:
    """Write the lines that solve an equation or a system.

    Where the unknown can be isolated, each operation is a line. Otherwise the lines are the
    equations, then the values of the unknowns, and last what is asked, if the system says.

    Args:
        template: The equation, which must have a solution.
        quantities: The numbers that fill its slots.
    """
    numbers = [quantity.value for quantity in quantities]
    system, asked = split_asked(template)
    answer = solve(fill(system, numbers))
    names, expression = unknowns(system), isolate(template)
    if expression is not None and try_solve(fill(expression, numbers)) == answer:
        working = Working(quantities)
        result = working.work_out(expression)
        return *working.lines, f"{names[0].name} = {result.as_answer()}"

    def as_written(leaf: Leaf) -> Leaf:
        """Replace a slot with an `Unknown` named as the text has the number, for printing."""
        if not isinstance(leaf, Slot):
            return leaf
        return Unknown(Figure.quoting(quantities[leaf.index]).beside("*"))

    lines = [to_text(equation) for equation in equations_of(map_leaves(system, as_written))]
    values = zip(names, map(format_number, answer), strict=True)
    lines.append(", ".join(f"{unknown.name} = {value}" for unknown, value in values))
    if asked is not None:
        (value,) = solve(fill(template, numbers))
        question = to_text(map_leaves(asked, as_written))
        lines.append(f"the answer is {question} = {format_number(value)}")
    return tuple(lines)


def _is_word(token: str) -> bool:
    return token.isalpha() or token in "$£€¥"


def _shown_leaves(tree: Node) -> Iterator[Leaf]:
    """Yield the leaves that the printed equation shows, from left to right."""
    if not isinstance(tree, Operation):
        yield tree
        return
    for operand in operands_of(tree):
        yield from _shown_leaves(operand)


class Figure(NamedTuple):
    """A value, and how it is shown."""

    value: Fraction
    text: str
    style: Style

    @classmethod
    def of(cls, value: Fraction, style: Style = "decimal") -> "Figure":
        """Show a value in a style: 1/4 is `0.25`, `1/4` or `25%`, and 90 on a clock `1:30`."""
        if style == "clock" and value.denominator == 1:
            return cls(value, f"{value // 60 % 24}:{int(value % 60):02}", style)
        if style == "minutes":
            return cls(value, f"{format_number(value)} minute{'s' * (value != 1)}", style)
        if style == "percent":
            return cls(value, f"{format_number(100 * value)}%", style)
        if style == "fraction" and value.denominator > 1:
            return cls(value, str(value), style)
        return cls(value, format_number(value), "decimal")

    @classmethod
    def quoting(cls, quantity: Quantity) -> "Figure":
        """Show a number of the text: digits as they are written, and number words as digits."""
        style = _STYLES.get(quantity.form, "decimal")
        if style == "decimal" and quantity.form == "word" and 0 < quantity.value < 1:
            style = "fraction"  # half, a quarter
        # A data set's annotation may give a token another value than it spells.
        spelled = [found.value for found in find_quantities(quantity.text)]
        if style == "clock" or (
            any(map(str.isdigit, quantity.text)) and spelled == [quantity.value]
        ):
            return cls(quantity.value, quantity.text, style)
        return cls.of(quantity.value, style)

    def beside(self, sign: str) -> str:
        """Write this as an operand of `sign`, in brackets where it could be misread."""
        compound = "/" in self.text and (sign not in ("+", "-") or " " in self.text)
        return f"({self.text})" if self.value < 0 or compound else self.text

    def as_answer(self) -> str:
        """Write this as a final answer, whose plain value comes first: `0.25 (25%)`."""
        if self.style in ("percent", "clock"):
            return f"{format_number(self.value)} ({self.text})"
        return Figure.of(self.value, self.style).text


class Working:
    """Works out expressions over a problem's slots, and keeps a line for each operation."""

    def __init__(self, quantities: Sequence[Quantity]) -> None:
        self.quantities = quantities
        self.lines: list[str] = []

    def work_out(self, tree: Node) -> Figure:
        """Compute an expression, and add a line for each of its operations to `lines`."""
        if isinstance(tree, Slot):
            return Figure.quoting(self.quantities[tree.index])
        value = evaluate(fill(tree, [quantity.value for quantity in self.quantities]), {})
        if not isinstance(tree, Operation):
            return Figure.of(value)
        if tree == number(value):
            return Figure.of(value, "fraction")  # a constant such as 1/3
        if function_of(tree):
            result = Figure.of(value)
            line = self._call_in_words(tree, result.text)
        else:
            sign, left, right = tree.operator, self.work_out(tree.left), self.work_out(tree.right)
            result = Figure.of(value, _style_of(sign, left, right))
            if result.style == "clock":
                used = [self.quantities[slot] for slot in slots(tree)]
                times = [quantity.text for quantity in used if quantity.form == "clock"]
                result = result._replace(text=write_time(value, times))
            line = f"{left.beside(sign)} {sign} {right.beside(sign)} = {result.text}"
        if line not in self.lines:
            self.lines.append(line)
        return result

    def _call_in_words(self, tree: Operation, result: str) -> str:
        """Write the line for a function, such as `the square root of 9 is 3`."""
        if tree.operator in functions.SYMMETRIC_FUNCTIONS:
            *others, last = (self.work_out(argument).text for argument in arguments_of(tree))
            return f"the {_COMMON[tree.operator]} of {', '.join(others)} and {last} is {result}"
        left = self.work_out(tree.left)
        if function_of(tree) == "sqrt":
            return f"the square root of {left.text} is {result}"
        direction = "up" if tree.operator == "ceil" else "down"
        if is_unary(tree):
            return f"{left.text} rounded {direction} is {result}"
        right = self.work_out(tree.right)
        division = f"{left.beside('/')} / {right.beside('/')}"
        quotient = apply("/", left.value, right.value)
        if tree.operator == "mod":
            return f"{division} = {quotient // 1}, with a remainder of {result}"
        if quotient.denominator == 1:
            return f"{division} = {result}"
        return f"{division} = {_decimals(quotient)}, rounded {direction} to {result}"


def _style_of(sign: str, left: Figure, right: Figure) -> Style:
    """Choose how to show an operation's result: two clock times differ by minutes, and so on."""
    styles = [left.style, right.style]
    if sign in ("+", "-"):
        if styles == ["clock", "clock"]:
            return "minutes" if sign == "-" else "decimal"
        if left.style == "clock" or (right.style == "clock" and sign == "+"):
            return "clock"
        if "minutes" in styles:
            return "minutes"
        shares = [side.style == "percent" or side.text == "1" for side in (left, right)]
        if "percent" in styles and all(shares):
            return "percent"
    has_decimals = any(side.style == "decimal" and "." in side.text for side in (left, right))
    return "fraction" if "fraction" in styles and not has_decimals else "decimal"


def _decimals(value: Fraction) -> str:
    """Write enough of a quotient to show which whole numbers it lies between."""
    if decimal_places(value) is not None:
        return format_number(value)
    whole, hundredths = divmod(int(abs(value) * 100), 100)
    return f"{'-' * (value < 0)}{whole}.{hundredths:02}..."

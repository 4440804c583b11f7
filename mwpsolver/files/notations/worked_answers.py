"""Worked answers as GSM8K writes them: steps marked `<<48/2=24>>`, and a last line `#### 72`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import Node, Operation, number, unknowns
from mwpsolver.files.notations.composition import Composition, Step, numbers_in
from mwpsolver.problems.answers import Answer, parse_answer
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, ProblemError

_MARK = re.compile(r"<<([^<>=]*)=([^<>=]*)>>")
_DIGITS = r"(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"
_RESULT = re.compile(rf"\s*(-?{_DIGITS})(/{_DIGITS})?(%?)")
_SPELLINGS = {
    r"[$£€]": "",
    r"[–−]": "-",
    r"×|\btimes\b|\bmultiplied by\b|(?<=%) of\b|(?<![A-Za-z])[xX](?= ?[\d.(])": "*",
    r"÷|\bdivided by\b": "/",
    r"\bplus\b": "+",
    r"\bminus\b": "-",
    r"\bequals\b": "=",
}
# Words are units and names, as are the dash of "3-page" and the stroke of "miles/hour".
_ARITHMETIC = re.compile(rf"[-/]?[A-Za-z]+|/ [A-Za-z]+|({_DIGITS}%?|[-+*/()])")
_ALGEBRA = re.compile(rf"(?:{_DIGITS}%?|[-+*/()= ]|(?<![A-Za-z'’])[A-Za-z](?![A-Za-z'’]))+")
_MOST_TOKENS = 40


def equation_from_steps(worked_answer: str, text: str) -> str | None:
    """One equation that reaches the final answer, over the numbers of `text` as far as it can.

    None when there is no final answer, or the steps do not lead to it.
    """
    working, _, final = worked_answer.rpartition("####")
    if not working or len(working) > limits.TEXT_CHARACTERS:
        return None
    try:
        answer = parse_answer(final)
        composition = Composition(list(_steps(working)), text)
        endings = (_last_step(composition, answer), _algebra(working, composition, answer))
        found = [composition.shares.tidy(tree) for tree in endings if tree]
        # After algebra, the last step divides numbers that the text does not have.
        found.sort(key=lambda tree: -len(composition.shares.numbers & set(numbers_in(tree))))
        return to_text(parse(to_text(found[0]))) if found else None
    except (EquationError, ProblemError):
        return None


def _steps(working: str) -> Iterator[Step]:
    for line in working.splitlines():
        pieces = _MARK.split(line)
        for prose, expression, result in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            marked = None if "*+" in expression else _step(expression, result)
            # The prose before a mark says the same, and counts only if the mark is like `<<5=5>>`.
            yield from _unmarked_steps(prose if marked else prose + result)
            yield from [marked] if marked else []
        yield from _unmarked_steps(pieces[-1])


def _unmarked_steps(prose: str) -> Iterator[Step]:
    """Before each `=`, the longest calculation that comes to the number after it."""
    if not re.search(r"(?:=|equals)[\s$£€-]*[\d.]", prose):
        return
    for spelling, sign in _SPELLINGS.items():
        prose = re.sub(spelling, sign, prose)
    sides = prose.split("=")
    for before, after in pairwise(sides):
        tokens = [token for token in _ARITHMETIC.findall(before) if token][-_MOST_TOKENS:]
        for start in range(len(tokens) - 2):
            if step := _step(" ".join(tokens[start:]), after):
                yield step
                break


def _step(calculation: str, result: str) -> Step | None:
    """The step, if it calculates something and `result` starts with what it comes to."""
    written = _RESULT.match(result)
    expression = _parsed(calculation) if written else None
    if not written or not isinstance(expression, Operation):
        return None
    values, stated = try_solve(expression), try_solve(parse(written[0]))
    if not values or not stated:
        return None
    places = len(written[1].partition(".")[2]) + 2 * bool(written[3])
    rounding = Fraction(1, 10**places) if places else 0
    return Step(expression, stated[0]) if abs(values[0] - stated[0]) <= rounding else None


def _parsed(calculation: str) -> Node | None:
    try:
        return parse(calculation)
    except EquationError:
        return None


def _last_step(composition: Composition, answer: Answer) -> Node | None:
    def reaches_answer(tree: Node) -> bool:
        return answer.matches(try_solve(tree))

    shown = [result.expression for result in reversed(composition.results)]
    return next(filter(reaches_answer, shown), None) or next(
        filter(reaches_answer, _unsaid_endings(composition)), None
    )


def _unsaid_endings(composition: Composition) -> Iterator[Node]:
    """What a last sentence may do without showing a calculation, the likeliest first."""
    if not composition.results:
        return
    last = composition.results[-1]
    waiting = [result.expression for result in composition.results if not result.used]
    yield reduce(lambda total, part: Operation("+", total, part), waiting)
    yield Operation("*", last.expression, number(100))
    yield from (last.through(function) for function, _ in last.whole_forms())
    unused = [number(value) for value, count in composition.unused.items() if count > 0]
    for other in (*waiting[:-1], *unused):
        yield from (Operation(operator, last.expression, other) for operator in "+-*/")
        yield from (Operation(operator, other, last.expression) for operator in "-/")


def _algebra(working: str, composition: Composition, answer: Answer) -> Node | None:
    """The first equation in one unknown that the answer solves, such as `x+(x+5)=19`."""
    for written in _ALGEBRA.findall(re.sub("[$£€]", "", _MARK.sub("", working))):
        for left, right in pairwise(written.split("=")):
            equation = _parsed(f"{left}={right}") if re.search("[A-Za-z]", left + right) else None
            if not equation or len(unknowns(equation)) != 1 or len(numbers_in(equation)) < 2:
                continue
            if answer.matches(try_solve(equation)):
                return composition.trace(composition.shares.regroup(equation))
    return None

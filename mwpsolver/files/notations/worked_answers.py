"""Read worked answers as GSM8K writes them: steps marked `<<48/2=24>>`, and then `#### 24`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import chain, pairwise

from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import Node, Operation, number, unknowns
from mwpsolver.files.notations.checks import gives_answer, try_parse
from mwpsolver.files.notations.composition import Composition, Step, numbers_in
from mwpsolver.problems.answers import Answer, parse_answer
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, ProblemError

_MARKED_STEP = re.compile(r"<<([^<>=]*)=([^<>=]*)>>")  # <<48/2=24>>
_DIGITS = r"(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"  # 2,800 or 2.5 or .5
_RESULT = re.compile(rf"\s*(-?{_DIGITS})(/{_DIGITS})?(%?)")  # -5 or 3/4 or 25%
_SPELLINGS = {  # how prose writes each sign, as in "6 x 7", "30% of 80" or "9 minus 2"
    r"[$£€]": "",
    r"[–−]": "-",
    r"×|\btimes\b|\bmultiplied by\b|(?<=%) of\b|(?<![A-Za-z])[xX](?= ?[\d.(])": "*",
    r"÷|\bdivided by\b": "/",
    r"\bplus\b": "+",
    r"\bminus\b": "-",
    r"\bequals\b": "=",
}
# This captures numbers and signs. It skips words, with the dash of "3-page" and the "/" of "km/h".
_ARITHMETIC = re.compile(rf"[-/]?[A-Za-z]+|/ [A-Za-z]+|({_DIGITS}%?|[-+*/()])")
# A run of numbers, signs and single letters, such as "x + 3x = 28".
_ALGEBRA = re.compile(rf"(?:{_DIGITS}%?|[-+*/()= ]|(?<![A-Za-z'’])[A-Za-z](?![A-Za-z'’]))+")
_MOST_TOKENS = 40


def equation_from_steps(worked_answer: str, text: str) -> str | None:
    """Join the steps of a worked answer into one equation that gives its final answer.

    The steps `<<6*14=84>>` and `<<84-30=54>>`, followed by `#### 54`, give `6*14-30`.

    Args:
        worked_answer: The solution in prose, which ends in `####` and the answer.
        text: The problem's text. The equation uses its numbers as far as possible.

    Returns:
        The equation, or None if there is no final answer or the steps do not lead to it.
    """
    working, _, final = worked_answer.rpartition("####")
    if not working or len(working) > limits.TEXT_CHARACTERS:
        return None
    try:
        answer = parse_answer(final)
        composition = Composition(list(_steps(working)), text)
        arithmetic = _find_arithmetic(composition, answer)
        algebra = _find_algebra(working, composition, answer)
        found = [composition.shares.simplify(tree) for tree in (arithmetic, algebra) if tree]
        # Prefer more of the text's numbers: after algebra, the last step divides other numbers.
        found.sort(key=lambda tree: -len(composition.shares.text_numbers & set(numbers_in(tree))))
        return to_text(parse(to_text(found[0]))) if found else None
    except (EquationError, ProblemError):
        return None


def _steps(working: str) -> Iterator[Step]:
    """Yield the calculations of a worked answer in order, both marked and written in prose."""
    for line in working.splitlines():
        pieces = _MARKED_STEP.split(line)
        for prose, expression, result in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            marked = None if "*+" in expression else _parse_step(expression, result)
            # The prose before a mark says the same, and counts only if the mark is like `<<5=5>>`.
            yield from _unmarked_steps(prose if marked else prose + result)
            if marked:
                yield marked
        yield from _unmarked_steps(pieces[-1])


def _unmarked_steps(prose: str) -> Iterator[Step]:
    """Yield, for each `=` in prose, the longest calculation before it that gives what follows."""
    if not re.search(r"(?:=|equals)[\s$£€-]*[\d.]", prose):  # such as "= $5"
        return
    for spelling, sign in _SPELLINGS.items():
        prose = re.sub(spelling, sign, prose)
    for before, after in pairwise(prose.split("=")):
        tokens = [token for token in _ARITHMETIC.findall(before) if token][-_MOST_TOKENS:]
        for start in range(len(tokens) - 2):
            if step := _parse_step(" ".join(tokens[start:]), after):
                yield step
                break


def _parse_step(calculation: str, result: str) -> Step | None:
    """Parse a calculation, or return None unless `result` starts with its (rounded) value."""
    written = _RESULT.match(result)
    expression = try_parse(calculation) if written else None
    if not written or not isinstance(expression, Operation):
        return None
    values, stated = try_solve(expression), try_solve(parse(written[0]))
    if not values or not stated:
        return None
    places = len(written[1].partition(".")[2]) + (2 if written[3] == "%" else 0)
    rounding = Fraction(1, 10**places) if places else 0
    return Step(expression, stated[0]) if abs(values[0] - stated[0]) <= rounding else None


def _find_arithmetic(composition: Composition, answer: Answer) -> Node | None:
    """Find the last step that gives the answer, or else an unwritten final step that does."""
    written = [result.expression for result in reversed(composition.results)]
    endings = chain(written, _unwritten_endings(composition))
    return next((tree for tree in endings if gives_answer(tree, answer)), None)


def _unwritten_endings(composition: Composition) -> Iterator[Node]:
    """Yield the final steps that a solution may leave out, the likeliest first.

    These add up the unused results, convert to percent, round, or bring in one unused number.
    """
    if not composition.results:
        return
    last = composition.results[-1]
    unused_results = [result.expression for result in composition.results if not result.used]
    yield reduce(lambda total, part: Operation("+", total, part), unused_results)
    yield Operation("*", last.expression, number(100))
    yield from (last.rounded(function) for function, _ in last.roundings())
    unused_numbers = [number(value) for value, count in composition.unused.items() if count > 0]
    for other in (*unused_results[:-1], *unused_numbers):
        yield from (Operation(operator, last.expression, other) for operator in "+-*/")
        yield from (Operation(operator, other, last.expression) for operator in "-/")


def _find_algebra(working: str, composition: Composition, answer: Answer) -> Node | None:
    """Find the first equation in one unknown that the answer solves, such as `x+(x+5)=19`."""
    for written in _ALGEBRA.findall(re.sub("[$£€]", "", _MARKED_STEP.sub("", working))):
        for left, right in pairwise(written.split("=")):
            equation = try_parse(f"{left}={right}") if re.search("[A-Za-z]", left + right) else None
            if not equation or len(unknowns(equation)) != 1 or len(numbers_in(equation)) < 2:
                continue
            if gives_answer(equation, answer):
                return composition.trace(composition.shares.regroup(equation))
    return None

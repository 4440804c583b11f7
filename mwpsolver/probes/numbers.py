"""Edits that change or remove a problem's numbers. They go by its gold equation.

Each takes a problem and a random generator. It returns the new text, or None where it cannot be
sure of the new answer. A slot is the index of a number in the text.
"""

import random
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, permutations

from mwpsolver.candidates.facts import Facts
from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.tree import Node, Number, Operation, decimal_places, walk
from mwpsolver.probes.texts import NOUN_PHRASE, YEARS, cased_for, plain_numbers, with_replacements
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import EquationError

_DRAWS = 300
_LARGEST_LIST = 12
_COUNTS_A_LIST = re.compile(r"(?i):\s|\b(?:average|mean|respectively|first|second|third)\b")
_IS_BOUNDED = re.compile(
    r" (?:(?:hours|days|weeks|months)(?: \w+)? (?:an?|per|each|every|in a) (?:day|week|month|year)"
    r"|o['’]clock|[ap]\.?m\b|legs|wheels|sides|degrees)"
)
"""Matches what follows a number that the world limits, as in "8 hours a day" or "4 legs"."""
_DIVIDES_A_PERIOD = re.compile(r"\b(?:hour|day|week|month|year) (?:has|had|is|of|with) \d+\Z")
_BEFORE_NO_SOME = re.compile(
    r"(?i)\b(?:the|all|an?|these|those|his|her|their|its|my|our|\w+['’]s|first|last|next|other"
    r"|another|every|each|only|just|about|exactly|of|additional|extra|remaining|than|or) \$?\Z"
)


def with_other_numbers(problem: Problem, rng: random.Random) -> str | None:
    """Draw other values for the numbers that the equation uses, so that the answer changes.

    The story stays possible: every number and every step's result keeps its sign and its rank among
    the others, and gains no decimal place. So a count stays whole, and a part below its total.
    """
    if not (expression := _trusted_expression(problem)):
        return None
    spans, old = plain_numbers(problem), problem.values
    free = sorted({old[slot] for slot in problem.significant} - _fixed_values(problem))
    before = _values_in(expression, old)
    for _ in range(_DRAWS if free else 0):
        drawn = {value: _number_like(value, rng) for value in free}
        new = [drawn.get(value, value) for value in old]
        after = _values_in(expression, new)
        if after and after[0] != before[0] and _are_alike(before, after):
            changed = [slot for slot in spans if new[slot] != old[slot]]
            written = {spans[at]: _written(new[at], problem.quantities[at].text) for at in changed}
            return with_replacements(problem.statement.text, written)
    return None


def without_a_number(problem: Problem, rng: random.Random) -> str | None:
    """Put "some" in the place of a number that the answer needs: "Ana eats some figs"."""
    if not (expression := _trusted_expression(problem)):
        return None
    text, values, options = problem.statement.text, problem.values, []
    implied, answer = _implied_values(problem), evaluate(expression, {}, values)
    for slot, (start, end) in plain_numbers(problem).items():
        changed = _values_in(expression, [*values[:slot], values[slot] + 1, *values[slot + 1 :]])
        is_needed = changed and changed[0] != answer
        others = [*values[:slot], *values[slot + 1 :]]
        sums = (one + other for one, other in combinations(others, 2))  # its parts may be given
        is_known = values[slot] in (*others, *implied, *sums)
        if not is_needed or is_known or _BEFORE_NO_SOME.search(text, 0, start):
            continue
        if _is_bounded_or_listed(problem, values[slot], end):
            continue
        if text[:start].endswith("$") and re.match(r"[.,]| (?:and|on|for|to|from) ", text[end:]):
            options.append(((start - 1, end), "some money"))
        elif not text[:start].endswith("$") and re.match(f" (?!times){NOUN_PHRASE}", text[end:]):
            options.append(((start, end), "some"))
    if not options:
        return None
    span, vague = rng.choice(options)
    return with_replacements(text, {span: cased_for(vague, text[: span[0]])})


def _trusted_expression(problem: Problem) -> Node | None:
    """Return the gold equation as an expression, if it says all about how the numbers are related.

    It does not if it has a constant that no word implies, which may have been worked out from the
    text's numbers, or if it leaves out a number that follows from two others, such as their total.
    """
    if not (problem.template and problem.is_solved_by(problem.template)):
        return None
    if not (expression := isolate(problem.template)):
        return None
    implied = {1, 100, *_implied_values(problem)}
    if any(isinstance(node, Number) and node.value not in implied for node in walk(expression)):
        return None
    for slots in permutations(range(len(problem.quantities)), 3):
        first, second, result = (problem.values[slot] for slot in slots)
        if result in (first + second, first * second) and not problem.significant >= set(slots):
            return None
    return expression


def _implied_values(problem: Problem) -> set[Fraction]:
    return {constant.value for constant in Facts().implied_by(problem)}


def _fixed_values(problem: Problem) -> set[Fraction]:
    """Collect the values that must stay. Equal numbers share their fate, as they may be one."""
    spans = plain_numbers(problem)
    fixed = {Fraction(0), Fraction(1), *_implied_values(problem)}
    for slot, value in enumerate(problem.values):
        if slot not in spans or _is_bounded_or_listed(problem, value, spans[slot][1]):
            fixed.add(value)
    return fixed


def _is_bounded_or_listed(problem: Problem, value: Fraction, end: int) -> bool:
    """Tell whether the number that ends at `end` is limited by the world, or may count a list."""
    text = problem.statement.text
    may_count_a_list = value <= _LARGEST_LIST and _COUNTS_A_LIST.search(text)
    is_of_calendar = value in YEARS or _DIVIDES_A_PERIOD.search(text, 0, end)
    return bool(may_count_a_list or is_of_calendar or _IS_BOUNDED.match(text, end))


def _number_like(value: Fraction, rng: random.Random) -> Fraction:
    """Draw a number near `value`, with no more decimal places, and round if that is round."""
    unit = Fraction(1, 10 ** (decimal_places(value) or 0))
    while value % (10 * unit) == 0 and value >= 100 * unit:
        unit *= 10
    steps = int(value / unit)
    return unit * rng.randint(max(2, steps // 2), steps + max(3, steps // 2))


def _values_in(expression: Node, values: Sequence[Fraction]) -> list[Fraction]:
    """List the answer, the results of the other steps, the remainders and the text's numbers.

    The list is empty if the expression has no value.
    """
    steps = [node for node in walk(expression) if isinstance(node, Operation)]
    rounded = [step for step in steps if step.operator in ("ceil", "floor")]
    remainders = [Operation("mod", step.left, step.right) for step in rounded]
    try:
        return [*(evaluate(one, {}, values) for one in (expression, *steps, *remainders)), *values]
    except EquationError:
        return []


def _are_alike(before: Sequence[Fraction], after: Sequence[Fraction]) -> bool:
    """Tell whether two lists are in the same order, also against 0 and 1, and as round."""
    for old, new in zip(before, after, strict=True):
        old_places, new_places = decimal_places(old), decimal_places(new)
        if old_places is not None and (new_places is None or new_places > old_places):
            return False
    marks = [Fraction(0), Fraction(1)]
    pairs = combinations(zip([*marks, *before], [*marks, *after], strict=True), 2)
    # Two numbers that were equal by chance may part.
    return all(one == other or _order(one, other) == _order(a, b) for (one, a), (other, b) in pairs)


def _order(first: Fraction, second: Fraction) -> int:
    return (first > second) - (first < second)


def _written(value: Fraction, model: str) -> str:
    """Write a number with the decimal places and the thousands separators of the text `model`."""
    places = len(model.partition(".")[2])
    return f"{float(value):{',' if ',' in model else ''}.{places}f}"

"""Formulas as ASDiv writes them: steps that end in their result, with units and remainders."""

import re

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Operation, unknowns
from mwpsolver.files.notations.composition import Composition, Step
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.tokens import find_quantities
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError

_NAMING = re.compile(r"\s*[A-Za-z]\s*:(?!\s*[\d.]+\s*=)")
_UNIT = re.compile(r"(?<=[\d)])\s*\(\s*(?![xyz]\s*\))(?:[A-Za-z]+(?:\^?[23]\b)?+[ ./']*)++\)")
_DIVISORS = re.compile(r"\b(gcd|gcf|hcf|lcm)\s*[(\[]([\d\s,]+)[)\]]", re.IGNORECASE)
_RESULT = re.compile(
    r"\s*(?P<value>-?\d[\d,]*(?:\.\d+)?(?:/\d+)?)"
    r"(?:\s*(?P<remainder>[rR]\s*\d+)|\s+(?![xyzn]\b)[A-Za-z]+)?\s*"
)
_PROPORTION = re.compile(r"([^:=]+):([^:=]+)=([^:=]+):([^:=]+)")


def clean_formula(
    formula: str, answer: Answer | None = None, text: str = "", rounding: str | None = None
) -> str:
    """The formula as one equation or system, without its result, units and names of unknowns.

    `answer` tells whether `17/5=3 r2` means `floor`, `ceil` or `mod`, and which term a proportion
    asks for. Without it the division stays plain. Where two functions give the answer, the one
    named by `rounding` is taken. The problem's `text` tells its numbers from earlier results.
    """
    if len(formula) > limits.EQUATION_CHARACTERS:
        raise EquationError(f"equation too long: over {limits.EQUATION_CHARACTERS} characters")
    parts = [part.strip() for part in formula.split(";") if part.strip()]
    equations = [part for part in parts if not _NAMING.match(part)]
    if len(equations) < len(parts):
        return "; ".join(equations)
    parts = [_DIVISORS.sub(_as_call, _UNIT.sub("", part)) for part in parts]
    steps = [step for part in parts if (step := _step(_solved_proportion(part, answer, text)))]
    if not steps or len(steps) < len(parts):
        return "; ".join(parts)
    last = Composition(steps, text).results[-1]
    if answer and last.step.has_remainder:
        fitting = [function for function, value in last.whole_forms() if answer.matches([value])]
        if fitting:
            return to_text(last.through(rounding if rounding in fitting else fitting[0]))
    return to_text(last.expression)


def _as_call(call: re.Match[str]) -> str:
    return f"{'lcm' if call[1].lower() == 'lcm' else 'gcd'}({call[2]})"


def _solved_proportion(part: str, answer: Answer | None, text: str) -> str:
    """`3:12=5:20` as `12*5/3=20`, for the term that is the answer, or that the text has not."""
    proportion = _PROPORTION.fullmatch(part)
    if not proportion or re.search("[A-Za-z?]", part):
        return part
    terms = proportion.groups()
    values = [evaluate(parse(term), {}) for term in terms]
    given = {quantity.value for quantity in find_quantities(text)}
    asked = max(
        range(4),
        key=lambda at: (bool(answer and answer.matches([values[at]])), values[at] not in given, at),
    )
    first, second = (1, 2) if asked in (0, 3) else (0, 3)
    return f"({terms[first]})*({terms[second]})/({terms[3 - asked]})={values[asked]}"


def _step(part: str) -> Step | None:
    """A calculation that ends in its result; None for an equation with an unknown."""
    calculation, _, stated = part.rpartition("=")
    result = _RESULT.fullmatch(stated)
    if not calculation or not result:
        return None
    expression = parse(calculation)
    if unknowns(expression):
        return None
    if result["remainder"] and not (
        isinstance(expression, Operation) and expression.operator == "/"
    ):
        raise EquationError(f"only a division has a remainder, but {part!r} is none")
    value = evaluate(parse(result["value"]), {})
    return Step(expression, value, bool(result["remainder"]))

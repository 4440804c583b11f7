"""Read formulas as ASDiv writes them: steps with their results, units and remainders."""

import re

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import Operation, unknowns
from mwpsolver.files.notations.checks import check_length
from mwpsolver.files.notations.composition import Composition, Step
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.tokens import find_quantities
from mwpsolver.support.errors import EquationError

_DEFINITION = re.compile(r"\s*[A-Za-z]\s*:(?!\s*[\d.]+\s*=)")  # "x: the price", but not "x:3=4:6"
# The unit in "3 (kg)", "2x (kg)" or "5 (m^2)", but not the unknown in "3 (x)" or "3 x (n)".
_UNIT = re.compile(
    r"(?:(?<=[\d)])|(?<=(?<![A-Za-z])[a-z] )(?<![\d)] x ))"
    r"\s*\(\s*(?![xyz]\s*\))(?:[A-Za-z]+(?:\^?[23]\b)?+[ ./']*)++\)"
)
_GCD_OR_LCM = re.compile(r"\b(gcd|gcf|hcf|lcm)\s*[(\[]([\d\s,]+)[)\]]", re.IGNORECASE)  # LCM[4,6]
_RESULT = re.compile(  # "1,200", "3 r2" or "9 apples", but not "3 x"
    r"\s*(?P<value>-?\d[\d,]*(?:\.\d+)?(?:/\d+)?)"
    r"(?:\s*(?P<remainder>[rR]\s*\d+)|\s+(?![xyzn]\b)[A-Za-z]+)?\s*"
)
_COEFFICIENT = re.compile(r"\d[a-wyz]\b")  # the "8h" of "8h/2=32", where h is no unit
_PROPORTION = re.compile(r"([^:=]+):([^:=]+)=([^:=]+):([^:=]+)")  # 3:12=5:20


def clean_formula(
    formula: str, answer: Answer | None = None, text: str = "", rounding: str | None = None
) -> str:
    """Rewrite a formula as one expression, equation or system for our parser.

    Steps that each end in their result are joined into one expression without results or units:
    `3+4=7; 20-7=13` gives `20-(3+4)`. If a part has unknowns or lacks its result, the parts stay
    separate and keep their results, and only units in brackets are dropped. So are definitions of
    unknowns, such as `x: the price`.

    Args:
        formula: Steps, equations or definitions of unknowns, separated by semicolons.
        answer: The problem's answer. It tells whether `17/5=3 r2` means `floor`, `ceil` or `mod`,
            and which term a proportion asks for. Without it the division stays plain.
        text: The problem's text, used to tell its numbers from the results of earlier steps.
        rounding: Which of `floor`, `ceil` and `mod` to prefer if several give the answer.
    """
    check_length(formula)
    parts = [part.strip() for part in formula.split(";") if part.strip()]
    equations = [part for part in parts if not _DEFINITION.match(part)]
    if len(equations) < len(parts):
        defined = {part[0] for part in parts if _DEFINITION.match(part)}
        return _UNIT.sub(
            lambda unit: unit[0] if defined & set(re.findall(r"\w+", unit[0])) else "",
            "; ".join(equations),
        )
    parts = [_GCD_OR_LCM.sub(_standard_call, _UNIT.sub("", part)) for part in parts]
    parsed = [_parse_step(_solve_proportion(part, answer, text)) for part in parts]
    steps = [step for step in parsed if step]
    if not steps or len(steps) < len(parts):  # it has unknowns, so there is nothing to compose
        return "; ".join(parts)
    last = Composition(steps, text).results[-1]
    if answer and last.step.has_remainder:
        fitting = [function for function, value in last.roundings() if answer.matches([value])]
        if fitting:
            return to_text(last.rounded(rounding if rounding in fitting else fitting[0]))
    return to_text(last.expression)


def _standard_call(call: re.Match[str]) -> str:
    """Respell a call for our parser: `HCF[4,6]` gives `gcd(4,6)`."""
    return f"{'lcm' if call[1].lower() == 'lcm' else 'gcd'}({call[2]})"


def _solve_proportion(part: str, answer: Answer | None, text: str) -> str:
    """Rewrite a proportion as the step that finds one term: `3:12=5:20` gives `12*5/3=20`.

    That term is the answer, or else one that is not in the text, or else the last.
    """
    proportion = _PROPORTION.fullmatch(part)
    if not proportion or re.search("[A-Za-z?]", part):
        return part
    terms = proportion.groups()
    values = [evaluate(parse(term), {}) for term in terms]
    given = {quantity.value for quantity in find_quantities(text)}
    is_answer = [answer is not None and answer.matches([value]) for value in values]
    asked = max(range(4), key=lambda term: (is_answer[term], values[term] not in given, term))
    first, second = (1, 2) if asked in (0, 3) else (0, 3)
    return f"({terms[first]})*({terms[second]})/({terms[3 - asked]})={values[asked]}"


def _parse_step(part: str) -> Step | None:
    """Parse a calculation that ends in its result, such as `20-7=13`. Anything else gives None."""
    calculation, _, stated = part.rpartition("=")
    result = _RESULT.fullmatch(stated)
    if not calculation or not result or _COEFFICIENT.search(calculation):
        return None
    expression = parse(calculation)
    if unknowns(expression):
        return None
    is_division = isinstance(expression, Operation) and expression.operator == "/"
    if result["remainder"] and not is_division:
        raise EquationError(f"only a division has a remainder, but {part!r} is none")
    value = evaluate(parse(result["value"]), {})
    return Step(expression, value, bool(result["remainder"]))

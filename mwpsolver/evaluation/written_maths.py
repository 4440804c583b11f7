"""Working the maths that a text writes out, such as "What is 7 - 2?", with no model."""

import re
from collections.abc import Sequence
from fractions import Fraction

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.canonical import standardise
from mwpsolver.equations.functions import is_unary
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import format_number, to_text
from mwpsolver.equations.signs import plain_signs
from mwpsolver.equations.solver import solve
from mwpsolver.equations.tree import (
    Node,
    Number,
    Operation,
    Slot,
    Unknown,
    X,
    equations_of,
    is_equation,
    map_leaves,
    number,
    system_of,
    unknowns,
    walk,
    written_fraction,
)
from mwpsolver.evaluation.explanation import Figure, steps_of
from mwpsolver.evaluation.maths_requests import Request, find_request
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.problems.tokens import Quantity, find_quantities
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError, MwpError

_ANSWER = Unknown("answer")
_REFUSALS = {
    r"[<>≤≥≠]": "an inequality has no single answer",
    r"\d!": "the exact solver cannot do a factorial",
    r"(?<![A-Za-z\\])[fgh]\(": "the exact solver cannot do functions such as f(x)",
    r"\bof\b": "'of' multiplies only after a fraction or a percentage",
    r"% ?\d": "'%' between numbers is ambiguous: write 'mod' or '% of'",
    r"\d-\d+/\d+ [a-z]{2}": "a hyphen before a fraction is ambiguous: write '2 1/2' or '2 - 1/2'",
    r"#": "not an equation: unexpected '#'",
    r"\?.*\?|□.*□": "it has several blanks",
    r"[\d.]_|_[\d.]": "a blank stands for a digit",
    r"\d ?([a-z]{3,}s)\b.*[?□] ?(?!\1)[a-z]{3}": "the blank counts other things than the numbers",
    r"=[^,;]*=": "a line has several '=': part equations with ';'",
    r"^[^=]*:[^=]*$": "a ratio is not one number: write a division with '/'",
    r"÷ ?[\d.]+(?: ?\(|[a-wyz]\b)|(?<![\d.])(?!1 ?/)\d+ ?/ ?\d+\(": (
        "a product without a sign is ambiguous after a division: use brackets"
    ),
}
"""Maps what the parser cannot read, or may read otherwise than it is meant, to the reason."""


def solve_written_maths(text: str) -> Solution | None:
    """Work a text that is only an expression or equations, with a request such as "Solve".

    Args:
        text: The problem, without markup or a worksheet's numbering.

    Returns:
        The exact solution, with a score of 1. If the text is such maths, but is ambiguous or beyond
        the exact solver, the solution has only a `reason`. Any other text gives None.
    """
    if len(text) > limits.TEXT_CHARACTERS:
        return None
    try:
        request = find_request(text)
        if request is None:
            return None
        try:
            equations, asked = _parse(request)
        except EquationError:
            if request.is_plainly_maths:
                raise
            return None  # a problem in words, which a model may be able to read
        is_lone_number = not equations and isinstance(asked[0], Number)
        if is_lone_number and not (request.is_plainly_maths or request.form):
            return None
        return _solve(text, request, equations, asked)
    except MwpError as error:
        return Solution(text, reason=f"the maths in this text cannot be worked: {error}")


def _parse(request: Request) -> tuple[list[Node], list[Node]]:
    """Parse the equations that are given, and the expressions that are asked for.

    They are parsed as one system, so that a letter means the same in all of them.
    """
    given, asked = [], []
    for piece in map(plain_signs, (*request.equations, *request.asked)):
        for pattern, reason in _REFUSALS.items():
            if re.search(pattern, piece):
                raise EquationError(reason)
        if question := re.fullmatch(r"([^=?□]*|□ ?)(?:=[ ?□]*)?", piece):  # `2x` or `7 - 2 = ?`
            asked.append(f"{_ANSWER.name}={question[1]}")
        else:
            given.append(piece)
    if not given and len(asked) != 1:
        raise EquationError("it is not one calculation")
    trees = equations_of(parse(";".join(given + asked), template=True))
    equations = [tree for tree in trees if _ANSWER not in unknowns(tree)]
    expressions = [
        tree.right for tree in trees if isinstance(tree, Operation) and tree.left == _ANSWER
    ]
    if len(expressions) != len(asked) or not all(map(is_equation, trees)):
        raise EquationError("it is not one calculation")
    _check_unknowns(equations, expressions)
    if {name for tree in trees for name in unknowns(tree)} in ({Unknown("?")}, {Unknown("□")}):
        equations = [standardise(equation) for equation in equations]  # the blank becomes x
    return equations, expressions


def _check_unknowns(equations: Sequence[Node], asked: Sequence[Node]) -> None:
    """Raise unless the unknowns are letters, and link every equation to what is asked."""
    for unknown in (name for tree in (*equations, *asked) for name in unknowns(tree)):
        if re.match("[A-Za-z]{2}", unknown.name):
            raise EquationError(f"the word {unknown.name!r} is not understood there")
    given = {name for equation in equations for name in unknowns(equation)}
    for expression in asked:
        if free := [name for name in unknowns(expression) if name not in given]:
            raise EquationError(f"{free[0].name!r} has no value, so the answer is not a number")
        if equations and not (unknowns(expression) and (len(asked) == 1 or expression in given)):
            raise EquationError("it is not one calculation")


def _solve(text: str, request: Request, equations: list[Node], asked: list[Node]) -> Solution:
    """Solve the equations, and then work out what is asked, which is by default the unknowns."""
    shares = _shares_in([*request.equations, *request.asked])
    values, unsolved = _given_values(equations)
    steps = [f"{name.name} = {format_number(value)}" for name, value in values.items()]
    if unsolved:
        system = system_of(unsolved)
        steps += steps_of(_with_slots(system, shares), shares)
        values |= zip(unknowns(system), solve(system), strict=True)
        asked = asked or list(unknowns(system))
    asked = [_as_requested(tree, request, values) for tree in asked or values]
    answer = tuple(evaluate(tree, values) for tree in asked)
    if not isinstance(asked[0], Unknown):
        if len(asked) > 1:
            raise EquationError("only one answer can be rounded, or given in percent")
        name = _ANSWER if equations else X
        calculation = _with_values(_with_slots(asked[0], shares), values)
        steps += steps_of(Operation("=", name, calculation), shares)
        equations = [*equations, Operation("=", name, asked[0])]
    if request.form and len(answer) == 1:
        steps.append(f"as a {request.form}, that is {_in_form(answer[0], request.form)}")
    tree = system_of(equations)
    return Solution(text, to_text(tree), answer, 1.0, steps=tuple(steps), _tree=tree)


def _given_values(equations: Sequence[Node]) -> tuple[dict[Unknown, Fraction], list[Node]]:
    """Take the values that equations such as `a = 4` give, and put them into the other ones."""
    values: dict[Unknown, Fraction] = {}
    others = []
    for equation in equations:
        match equation:
            case Operation("=", Unknown() as name, side) if name not in values and _is_number(side):
                values[name] = evaluate(side, {})
            case _:
                others.append(equation)
    others = [_with_values(equation, values) for equation in others]
    if not all(map(unknowns, others)):
        raise EquationError("an equation has no unknown, so there is nothing to find")
    return values, others


def _is_number(tree: Node) -> bool:
    return isinstance(tree, Number) or written_fraction(tree) is not None


def _with_values(tree: Node, values: dict[Unknown, Fraction]) -> Node:
    """Put numbers in the place of the unknowns that have `values`."""
    numbers: dict[Node, Node] = {name: number(value) for name, value in values.items()}
    return map_leaves(tree, lambda leaf: numbers.get(leaf, leaf))


def _as_requested(tree: Node, request: Request, values: dict[Unknown, Fraction]) -> Node:
    """Convert an expression to percent, and round it, where the request says so."""
    if request.form == "percent":
        tree = Operation("*", tree, number(100))
    if request.rounding is None:
        return tree
    value, step = evaluate(tree, values), number(request.rounding)
    beyond = value / request.rounding % 1
    if value < 0 and beyond == Fraction(1, 2):
        raise EquationError(f"{format_number(value)} is halfway, and may be rounded either way")
    rounded = Operation("ceil" if beyond >= Fraction(1, 2) else "floor", tree, step)
    return rounded if request.rounding == 1 else Operation("*", rounded, step)


def _in_form(value: Fraction, form: str) -> str:
    """Write an answer in the form that a request names: 7/2 is the mixed number `3 1/2`."""
    whole, part = divmod(abs(value), 1)
    if form == "mixed number" and whole and part:
        return f"{'-' * (value < 0)}{whole} {part}"
    if form in ("fraction", "mixed number"):
        return str(value)
    exact = format_number(value)
    decimal = f"about {float(value):.6g}" if "/" in exact else exact
    return f"{decimal}%" if form == "percent" else decimal


def _shares_in(pieces: Sequence[str]) -> list[Quantity]:
    """Find the fractions and percentages, which the steps show as such, and not as decimals."""
    shares = []
    for quantity in (found for piece in pieces for found in find_quantities(piece)):
        if quantity.form == "percent":
            shares.append(quantity)
        elif quantity.form == "fraction" and quantity.value.denominator > 1:
            is_plain = re.fullmatch(r"(?:\d+ )?\d+/\d+", quantity.text)
            text = quantity.text if is_plain else Figure.of(quantity.value, "fraction").text
            shares.append(Quantity(quantity.value, text, quantity.position, "fraction"))
    return shares


def _with_slots(tree: Node, shares: Sequence[Quantity]) -> Node:
    """Put a slot in the place of each of the `shares` in a tree.

    Raises:
        EquationError: For `80 + 15%`, which means 92 to most people and 80.15 to the parser.
    """
    written = ("percent", tree.value) if isinstance(tree, Number) else None
    for index, share in enumerate(shares):
        if (share.form, share.value) in (written, ("fraction", written_fraction(tree))):
            return Slot(index)
    if not isinstance(tree, Operation):
        return tree
    left = _with_slots(tree.left, shares)
    right = tree.right if is_unary(tree) else _with_slots(tree.right, shares)
    if tree.operator in ("+", "-"):
        for side, other in ((left, right), (right, left)):
            is_percentage = isinstance(side, Slot) and shares[side.index].form == "percent"
            if is_percentage and not _has_only_shares(other):
                raise EquationError("adding a percentage is ambiguous: say what it is a part of")
    return Operation(tree.operator, left, right)


def _has_only_shares(template: Node) -> bool:
    """Tell whether a template's leaves are all slots or the whole, 1."""
    return all(isinstance(node, Operation | Slot) or node == number(1) for node in walk(template))

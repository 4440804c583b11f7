"""Exact solutions of expressions, single equations and linear systems."""

from fractions import Fraction

from mwpsolver.equations.arithmetic import bounded, evaluate
from mwpsolver.equations.parser import parse
from mwpsolver.equations.polynomials import linear_form
from mwpsolver.equations.tree import (
    Node,
    Operation,
    Unknown,
    equations_of,
    is_equation,
    split_asked,
    unknowns,
)
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError

Values = tuple[Fraction, ...]


def solve_equations(text: str) -> Values:
    """Solve an equation or a linear system exactly: `m+n=140; m-n=16` gives 78 and 62.

    Args:
        text: An expression, an equation, or equations separated by `;`.

    Returns:
        The value of each unknown, in order of first appearance. An expression gives its one value,
        and so does a system that ends in what is asked: `m+n=140; m-n=16; n` gives only 62.

    Raises:
        EquationError: If the text cannot be read or has no single solution. This is a `ValueError`,
            and its message gives the cause.
    """
    return solve(parse(text))


def solve(tree: Node) -> Values:
    """Solve a parsed tree, with the same results and errors as `solve_equations`."""
    system, asked = split_asked(tree)
    if asked is None:
        return _solve_for_all(system)
    values = dict(zip(unknowns(system), _solve_for_all(system), strict=True))
    if not unknowns(asked) or not all(name in values for name in unknowns(asked)):
        raise EquationError("what is asked must be about the unknowns of the equations")
    return (evaluate(asked, values),)


def _solve_for_all(tree: Node) -> Values:
    """Find the value of an expression, or that of each unknown of some equations."""
    names = unknowns(tree)
    if not is_equation(tree):
        if names:
            raise EquationError(f"not an equation: {names[0].name!r} needs an '=' to be solved")
        return (evaluate(tree, {}),)
    if not names:
        raise EquationError("the equation has no unknown")
    if len(names) > limits.UNKNOWNS:
        raise EquationError(f"too many unknowns: over {limits.UNKNOWNS}")
    sides = [(one.left, one.right) for one in equations_of(tree) if isinstance(one, Operation)]
    left, right = sides[0]
    if len(sides) == 1 and left == names[0] and not unknowns(right):  # x=… needs no elimination
        return (evaluate(right, {}),)
    return _solve_system(sides, names)


def try_solve(tree: Node) -> Values:
    """Solve a tree, or return an empty tuple where `solve` would raise an error."""
    try:
        return solve(tree)
    except EquationError:
        return ()


def _solve_system(sides: list[tuple[Node, Node]], names: list[Unknown]) -> Values:
    columns = [*((unknown.name,) for unknown in names), ()]  # monomials; () is the constant
    forms = [linear_form(left, right) for left, right in sides]
    values = _eliminate([[form.get(column, Fraction(0)) for column in columns] for form in forms])
    # Clearing denominators can add a root at which one of them is zero; `evaluate` raises then.
    solution = dict(zip(names, values, strict=True))
    for left, right in sides:
        evaluate(Operation("-", left, right), solution)
    return values


def _eliminate(rows: list[list[Fraction]]) -> Values:
    """Solve by Gauss-Jordan elimination. A row holds the coefficients and constant of `… = 0`."""
    count, rank = len(rows[0]) - 1, 0
    for column in range(count):
        pivot = next((index for index in range(rank, len(rows)) if rows[index][column]), None)
        if pivot is None:
            continue
        rows[rank], rows[pivot] = rows[pivot], rows[rank]
        lead = rows[rank] = [entry / rows[rank][column] for entry in rows[rank]]
        for index, row in enumerate(rows):
            if index != rank and row[column]:
                rows[index] = [bounded(a - row[column] * b) for a, b in zip(row, lead, strict=True)]
        rank += 1
    if any(row[-1] for row in rows[rank:]):
        raise EquationError("no solution: the equations contradict each other")
    if rank < count:
        raise EquationError("no single solution: the equations leave an unknown free")
    return tuple(bounded(-row[-1]) for row in rows[:count])

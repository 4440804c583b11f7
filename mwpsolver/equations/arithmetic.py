"""Exact arithmetic on fractions, within the package's limits."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from mwpsolver.equations.printer import format_number
from mwpsolver.equations.tree import Node, Number, Operation, Unknown
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError


def evaluate(
    tree: Node, values: Mapping[Unknown, Fraction], numbers: Sequence[Fraction] = ()
) -> Fraction:
    """The value of an expression, given the `values` of its unknowns and its slots' `numbers`."""
    if isinstance(tree, Operation):
        left, right = evaluate(tree.left, values, numbers), evaluate(tree.right, values, numbers)
        return apply(tree.operator, left, right)
    if isinstance(tree, Number):
        return tree.value
    if isinstance(tree, Unknown):
        if tree not in values:
            raise EquationError(f"not an equation: {tree.name!r} needs an '=' to be solved")
        return values[tree]
    if tree.index >= len(numbers):
        raise EquationError(f"the slot #{tree.index} has no number")
    return numbers[tree.index]


def apply(sign: str, left: Fraction, right: Fraction) -> Fraction:
    try:
        return bounded(_OPERATIONS[sign](left, right))
    except ZeroDivisionError:
        raise EquationError("division by zero") from None


def bounded(value: Fraction) -> Fraction:
    if _bits(value) > limits.VALUE_BITS:
        raise EquationError(f"a value is too large: over {limits.VALUE_BITS} bits")
    return value


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if max(abs(exponent.numerator), exponent.denominator) > limits.EXPONENT:
        raise EquationError(f"an exponent is too large: over {limits.EXPONENT}")
    if (degree := exponent.denominator) > 1:
        base = Fraction(_root(base.numerator, degree), _root(base.denominator, degree))
    return base**exponent.numerator


def _root(whole: int, degree: int) -> int:
    root = 0
    for bit in reversed(range(abs(whole).bit_length() // degree + 1)):
        if (root | 1 << bit) ** degree <= abs(whole):
            root |= 1 << bit
    root = -root if whole < 0 else root
    if whole < 0 and degree % 2 == 0:
        raise EquationError("no solution: a root of a negative number")
    if root**degree != whole:
        raise EquationError("no exact solution: a root is not a fraction")
    return root


def _whole(name: str, *values: Fraction) -> list[int]:
    for value in values:
        if value.denominator > 1:
            raise EquationError(f"{name} takes whole numbers, not {format_number(value)}")
    return [value.numerator for value in values]


_OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "ceil": lambda left, right: Fraction(math.ceil(left / right)),
    "floor": lambda left, right: Fraction(left // right),
    "mod": operator.mod,
    "gcd": lambda left, right: Fraction(math.gcd(*_whole("gcd", left, right))),
    "lcm": lambda left, right: Fraction(math.lcm(*_whole("lcm", left, right))),
}
